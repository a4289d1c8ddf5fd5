package partition

import (
	"cmp"
	"slices"
	"strings"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/advice/sample"
	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// side is a Side as it is loaded for one resource.
type side struct {
	Side
	members  []*member
	resource *kube.Resource
	// bringers has a request for each custom kind that the scenario's own requests bring.
	bringers string
	// running are the rules of the members' policies, and those that can change a request on its way there.
	running []*rule.Rule
}

// member is one written rule with its generated rules.
type member struct {
	*rule.Rule
	side *side
	// native is the policy that the API server runs for it, or nil.
	native    *policy.Policy
	bindings  []*policy.Policy
	excepting []*policy.Exception
	checks    []*Check
	// keys are the labels and annotations that it selects by, without values.
	keys []report.Constraint
}

func (s *Space) addSide(given Side) {
	added := &side{Side: given, bringers: bringersOf(given.Loaded.Requests)}
	s.sides = append(s.sides, added)
	for _, r := range given.Rules {
		written := given.Loaded.Rules[r.Info.Origin]
		if slices.Contains(s.Rules, written) {
			continue
		}
		m := &member{Rule: written, side: added}
		if bound, mayBe := written.Logic.(rule.Bound); mayBe {
			m.native, m.bindings = bound.Native(s.options.Options)
		}
		if m.native == nil {
			m.excepting = m.exceptionsInForce(s.options.Now)
		}
		m.checks = m.listChecks()
		m.keys = m.selectingKeys()
		added.members = append(added.members, m)
		s.members = append(s.members, m)
		s.Rules = append(s.Rules, written)
	}
}

func bringersOf(requests []*request.Request) string {
	builtIn := kube.NewDiscovery()
	custom := resourceList{seen: map[string]bool{}}
	for _, r := range requests {
		if builtIn.ByPath(r.Resource.Group, r.Resource.Version, r.Resource.Path()) == nil {
			custom.add(r.Resource)
		}
	}
	return strings.Join(collect.Map(custom.all, func(r *kube.Resource) string { return sample.New(r).YAML() + "---\n" }), "")
}

// run returns the policy that a cluster runs.
func (m *member) run() *policy.Policy { return cmp.Or(m.native, m.Policy) }

// is recognises the rule, and those generated from it, in any loading of the same policy text.
func (m *member) is(r *rule.Rule) bool {
	return r.Document == m.Document && r.Written().Node == m.Definition.Node
}

func (m *member) family() (definitions []*policy.Rule) {
	for _, r := range m.side.Loaded.Rules {
		if m.is(r) {
			definitions = append(definitions, r.Definition)
		}
	}
	return definitions
}

// load installs the policies as they are once a request has brought its kind.
func (s *side) load(resource *kube.Resource) {
	if s.resource == resource {
		return
	}
	s.resource = resource
	s.Loaded = s.Loader.Load(s.Loaded.WithText(report.SourceRequest, s.bringers+sample.New(resource).YAML()))
	needed := map[*rule.Document]bool{}
	for _, m := range s.members {
		needed[m.Document] = true
	}
	for _, r := range s.Loaded.Rules {
		needed[r.Document] = needed[r.Document] || r.Definition.Type() == policy.Mutate
	}
	s.running = slices.DeleteFunc(slices.Clone(s.Loaded.Rules), func(r *rule.Rule) bool { return !needed[r.Document] })
}

// Load returns one side's scenario as it is installed for a request, and the request as that reads
// it, which is nil if it is not valid. They hold until the next call for another resource.
func (s *Space) Load(side int, r sample.Request) (*admission.Loaded, *request.Request) {
	own := s.sides[side]
	own.load(r.Resource)
	requests, _, _ := request.Read([]*yamlnode.Node{r.Node()}, own.Loaded.Cluster)
	if len(requests) == 0 {
		return own.Loaded, nil
	}
	return own.Loaded, requests[0]
}

// Evaluate returns a result for each of Space.Rules, from the written or generated rule that concerns
// the request most. It returns nil for a request that is not valid.
func (s *Space) Evaluate(r sample.Request, options rule.Options) (results []report.Result) {
	s.Evaluations++
	for i, own := range s.sides {
		loaded, read := s.Load(i, r)
		if read == nil {
			return nil
		}
		evaluation := loaded.Begin(options)
		all := admission.Admit(own.running, read, evaluation).Results
		s.NeedsX509 = s.NeedsX509 || evaluation.NeedsX509
		for _, m := range own.members {
			found := slices.IndexFunc(all, func(result report.Result) bool { return !result.Secondary && m.is(loaded.Rules[result.RuleIndex]) })
			if found < 0 {
				return nil
			}
			results = append(results, all[found])
		}
	}
	return results
}

// received returns the request as the first side's API server has taken it in, or nil.
func (s *Space) received(r sample.Request) *request.Request {
	loaded, read := s.Load(0, r)
	if read == nil || s.options.AsWritten {
		return read
	}
	return loaded.Begin(s.options.Options).Server.Receive(read)
}
