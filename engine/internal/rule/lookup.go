package rule

import (
	"cmp"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/report"
)

// Lookup is a GET of one object by one of Kyverno's controllers or, with no name, a list.
type Lookup struct {
	By       cluster.Controller
	Resource *kube.Resource
	// Namespace is empty for all of them, and for a cluster-scoped kind.
	Namespace, Name string
	// IsOptional is set where Kyverno looks before it creates. What the text lacks is then absent.
	IsOptional bool
	// At is the place in the policy that asks.
	At report.Range
}

// Found is the answer to a Lookup.
type Found struct {
	Objects Stock
	// Step is No for an object that is absent, Unknown if the cluster text does not tell, and Failed if
	// the controller may not look. Its notes mend each of these, and its Message is the API server's.
	Step report.Step
}

// Reader is the controller that evaluates a rule's conditions, and the body of one that is not triggered.
func (s *State) Reader() cluster.Controller {
	if s.Request.Background {
		return cluster.Reports
	}
	return cluster.Admission
}

// Look answers a lookup from the cluster text. The background controller looks after the request is through.
func (s *State) Look(l Lookup) Found {
	stock, isKnown := s.stockFor(l)
	found := Found{Step: report.Step{Kind: report.StepLookup, Verdict: report.Yes, Want: report.Value{At: l.At}}}
	step := &found.Step
	switch {
	case l.Name == "":
		found.Objects = stock.In(l.Namespace)
	case l.Resource.Namespaced == (l.Namespace == ""): // nothing can be there
		isKnown = true
	case stock.Named(l.Namespace, l.Name) != nil:
		found.Objects = Stock{stock.Named(l.Namespace, l.Name)}
		isKnown = true
	}
	kind := report.Code(l.Resource.Kind)
	switch denied := s.Denied(l.access(), l.At); {
	case !isKnown && (!l.IsOptional || s.needsConversion(l)):
		if _, isComplete := s.Stored(l.Resource.GVK); isComplete { // but for the request's namespace
			l.Name = s.Request.ObjectNamespace().Str()
		}
		found.Objects = nil
		step.Verdict = report.Unknown
		step.Text = s.whyUnknown(l)
		step.Notes = []report.Note{s.addObject(l)}
	case denied != nil:
		return Found{Step: *denied}
	case l.Name == "":
		step.Text = "the cluster has no " + kind
		if len(found.Objects) > 0 {
			step.Text = "the cluster has " + strconv.Itoa(len(found.Objects)) + " of the kind " + kind
		}
		if l.Namespace != "" {
			step.Text += " in " + report.Code(l.Namespace)
		}
	case found.Objects == nil:
		step.Verdict = report.No
		s.tellAbsent(l, step)
	default:
		step.Text = "the cluster has the " + Title(found.Objects[0])
		step.Got = found.Objects[0].Get("metadata", "name").Located(l.Name)
	}
	return found
}

// needsConversion is true if the text has the object in another version. Only an API server takes the two for one.
func (s *State) needsConversion(l Lookup) bool {
	return !s.AsWritten && s.Cluster.HasInOtherVersion(l.Resource.GVK, l.Namespace+"/"+l.Name)
}

func (s *State) tellAbsent(l Lookup, step *report.Step) {
	step.Message = l.access().Qualified() + " " + strconv.Quote(l.Name) + " not found"
	switch kind := report.Code(l.Resource.Kind); {
	case l.Resource.Namespaced && l.Namespace == "":
		step.Text = "a " + kind + " is in a namespace, and none is named for " + report.Code(l.Name)
	case !l.Resource.Namespaced && l.Namespace != "":
		step.Text = "a " + kind + " is in no namespace, and " + report.Code(l.Namespace) + " is named for " + report.Code(l.Name)
	case !l.IsOptional:
		step.Text = "the cluster has no " + Title(l.stub())
		step.Notes = []report.Note{s.addObject(l)}
	}
}

// stockFor adds what the request shows the cluster to hold: its object, and its namespace.
func (s *State) stockFor(l Lookup) (stock Stock, isKnown bool) {
	stock, isKnown = s.Stored(l.Resource.GVK)
	if s.AsCLI {
		return stock, isKnown
	}
	r := s.Request
	if namespace := r.ObjectNamespace().Str(); l.Resource.GVK == kube.Namespace && namespace != "" {
		written := stock.Named("", namespace)
		if written == nil {
			isInList := l.Name == "" && !s.AsWritten
			return stock, isKnown && l.Name != namespace && !isInList
		}
		stock = stock.With("/"+namespace, written.WithPath([]string{"metadata", "labels"}, r.NamespaceLabels()))
	}
	if r.Resource.GVK != l.Resource.GVK || r.Resource.Object != r.Resource.GVK || r.LacksObject || r.Name.Str() == "" {
		return stock, isKnown
	}
	key := r.ObjectNamespace().Str() + "/" + r.Name.Str()
	switch _, isWritten := cluster.Search(stock, key); {
	case l.By == cluster.Background || r.Background:
		isKnown = isKnown || key == l.Namespace+"/"+l.Name
		stock = stock.With(key, r.Object)
	case !isWritten && isKnown:
		stock = stock.With(key, r.OldObject)
	}
	return stock, isKnown
}

func (l Lookup) access() cluster.Access {
	verb := "get"
	if l.Name == "" {
		verb = "list"
	}
	return cluster.Access{By: l.By, Verbs: []string{verb}, Group: l.Resource.Group, Resource: l.Resource.Path(), Namespace: l.Namespace, Name: l.Name}
}

func (s *State) whyUnknown(l Lookup) string {
	kind := report.Code(l.Resource.Kind)
	stock, isComplete := s.Stored(l.Resource.GVK)
	switch other := s.Cluster.OtherVersion(l.Resource.GVK); {
	case other != "":
		return "the cluster text has the kind " + kind + " in " + report.Code(other) + ", which only a cluster can turn into " + report.Code(l.Resource.APIVersion())
	case isComplete:
		return "the cluster text does not have the request's own " + Title(l.stub())
	case len(stock) > 0:
		return "the cluster text has no " + kind + " but Kyverno's own"
	}
	return "the cluster text has no " + kind + " at all"
}

func (l Lookup) stub() *yamlnode.Node {
	metadata := yamlnode.Object("name", cmp.Or(l.Name, "example"))
	if l.Resource.Namespaced {
		metadata = metadata.With("namespace", cmp.Or(l.Namespace, "default"))
	}
	return yamlnode.Object("apiVersion", l.Resource.APIVersion(), "kind", l.Resource.Kind, "metadata", metadata)
}

func (s *State) addObject(l Lookup) report.Note {
	command := "kubectl get " + report.ShellWord(l.access().Qualified())
	if l.Name != "" {
		command += " " + report.ShellWord(l.Name)
	}
	if l.Namespace != "" {
		command += " --namespace=" + report.ShellWord(l.Namespace)
	} else if l.Resource.Namespaced {
		command += " --all-namespaces"
	}
	return report.Note{
		Code: "missing-object", At: l.At, Command: command + " --output yaml", Snippet: yamlnode.YAML(l.stub()),
		Text:  "Paste what your cluster has into the Cluster text. That is taken as complete for each kind of which it has an object.",
		Fixes: report.Fixes("Add", "the "+Title(l.stub()), s.Cluster.AppendDocument(l.stub())),
	}
}

// Title names an object in a sentence: "Secret `team-a/token`".
func Title(object *yamlnode.Node) string {
	kind := object.Get("kind").Str()
	if !kube.IsLabelValue(kind) {
		kind = report.Code(kind)
	}
	return kind + " " + report.Code(FullName(object))
}

// FullName is an object's name, after its namespace if it has one.
func FullName(object *yamlnode.Node) string { return strings.TrimPrefix(cluster.KeyOf(object), "/") }
