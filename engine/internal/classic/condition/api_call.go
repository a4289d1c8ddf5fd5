package condition

import (
	"cmp"
	"net/url"
	"path"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/apipath"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

func isPlainGet(call *yamlnode.Node) bool {
	return call.Get("urlPath").Str() != "" && cmp.Or(call.Get("method").Str(), "GET") == "GET"
}

// loadAPICall answers a GET from the cluster text. Kyverno: pkg/engine/apicall/apiCall.go.
func (s *Scope) loadAPICall(e *entry, query string, step *report.Step) error {
	call := e.node.Get("apiCall")
	resolved, err := s.resolveCall(call)
	address := resolved.Get("urlPath").Str()
	if err == nil {
		err = s.checkOwnNamespace(address)
	}
	if err != nil {
		return err
	}
	answer := s.get(address, call.Get("urlPath").Range())
	if answer.Step.Verdict == report.Unknown {
		step.Notes = answer.Step.Notes
		return s.needOutsideData(e, query, step)
	}
	size := answer.Object.Size()
	s.budget.AllowOnce(address, size)
	if err := cmp.Or(s.budget.Spend(answer.Work), s.budget.SpendWriting(size)); err != nil {
		return err
	}
	source := ", from the cluster text"
	value := answer.Object.Value()
	switch filter := resolved.Get("jmesPath").Str(); {
	case answer.Object == nil && !call.Has("default"):
		step.Want.At = answer.Step.Want.At
		step.Notes = answer.Step.Notes
		return jmespath.Errorf(jmespath.Invalid, "%s", answer.Step.Text)
	case answer.Object == nil:
		value = call.Get("default").Value()
		source = ", its default, since " + answer.Step.Text
		s.setOrigin(e.name, call.Get("default"))
	case filter != "":
		value = asFloats(value)
		_, value, err = s.search(filter, &value)
	default:
		s.setOrigin(e.name, answer.Object)
	}
	if err == nil {
		value, err = s.stored(value)
	}
	if err != nil {
		return err
	}
	s.root[e.name] = merged(s.root[e.name], value)
	s.loaded(e, source, step)
	step.Got.At = answer.Step.Got.At
	return nil
}

func (s *Scope) resolveCall(call *yamlnode.Node) (*yamlnode.Node, error) {
	value, err := s.substitute(call, call.Value())
	if err == nil {
		value, err = asJSON(value)
	}
	if err != nil {
		return nil, err
	}
	resolved := yamlnode.From(value)
	for _, name := range []string{"urlPath", "jmesPath"} {
		if kind := resolved.Get(name).Kind(); kind != yamlnode.String && kind != yamlnode.Null {
			return nil, jmespath.Errorf(jmespath.Invalid, "`%s` must be a string, and comes to %s", name, kind.String())
		}
	}
	return resolved, nil
}

func (s *Scope) get(address string, at report.Range) apipath.Answer {
	if s.env.evaluation.AsCLI && oneNamespace().MatchString(address) {
		return apipath.Answer{Step: report.Step{Verdict: report.Failed, Want: report.Value{At: at}, Text: "Kyverno's CLI cannot read the path of a Namespace"}}
	}
	state := &rule.State{Evaluation: s.env.evaluation, Request: s.request}
	by := state.Reader()
	if s.isInBackground {
		by = cluster.Background
	}
	return apipath.Get(state, by, address, at)
}

var namespaceInPath = lazy.Regexp(`^/apis?/.*?/namespaces/([^/]+)`)

func (s *Scope) checkOwnNamespace(address string) error {
	if unescaped, err := url.PathUnescape(address); err == nil {
		address = unescaped
	}
	found := namespaceInPath().FindStringSubmatch(path.Clean(address))
	if own := s.rule.Namespace; own != "" && (found == nil || found[1] != own) {
		return jmespath.Errorf(jmespath.Invalid, "a Policy in %s may not read %s, which is outside that namespace", report.Code(own), report.Code(address))
	}
	return nil
}
