package suite

import (
	"slices"
	"strings"

	"whymatch/engine/internal/admission"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// expectedObjects are the files of patched and generated resources, each read on first need.
type expectedObjects struct {
	test   *test
	byFile map[string]expectedFile
}

type expectedFile struct {
	documents []document
	resources []Resource
	// fault is a sentence, if the file cannot be read.
	fault string
}

// comparison is how an object differs from what is expected. With no fault and no diff, it does not.
type comparison struct {
	at   Place
	diff []report.DiffLine
	// fault is a sentence. IsMissing says that the file has been read, and lacks the object.
	fault     string
	isMissing bool
}

// compare is content with an equal object in any of the files.
func (e expectedObjects) compare(files []*yamlnode.Node, actual *yamlnode.Node) (best comparison) {
	for _, named := range files {
		found := e.compareWith(named, actual)
		if found.fault == "" && found.diff == nil {
			return found
		}
		if found.diff != nil || best.diff == nil {
			best = found
		}
	}
	return best
}

func (e expectedObjects) compareWith(named, actual *yamlnode.Node) comparison {
	file := e.read(named)
	if file.fault != "" {
		return comparison{fault: file.fault}
	}
	if actual == nil {
		return comparison{fault: "The answer has no object to look for in " + report.Code(named.Str()) + ".", isMissing: true}
	}
	i := slices.Index(file.resources, resourceOf(actual))
	if i < 0 && slices.ContainsFunc(file.documents, document.hasItems) {
		return comparison{fault: "`kyverno test` does not look into the List in " + report.Code(named.Str()) + ".", isMissing: true}
	}
	if i < 0 {
		return comparison{fault: report.Code(named.Str()) + " has no " + report.Code(actual.Get("apiVersion").Str()) + " " + rule.Title(actual) + ".", isMissing: true}
	}
	wanted := file.documents[i]
	return comparison{at: wanted.place(), diff: Diff(cluster.LoadedByCLI(wanted.node), actual)}
}

// Diff leads from one object to another, in what the CLI compares. It is nil if they are equal there.
func Diff(from, to *yamlnode.Node) []report.DiffLine {
	diff := admission.Diff(compared(from), compared(to))
	for i := range diff {
		diff[i].At = report.Range{} // half of them are in no text of the scenario
	}
	return diff
}

func (e expectedObjects) read(named *yamlnode.Node) expectedFile {
	path := e.test.path(named)
	file, isRead := e.byFile[path]
	if isRead {
		return file
	}
	r := &reader{files: e.test.files}
	file.documents = r.parseObjects(path, r.text(path, Place{}))
	for _, d := range file.documents {
		file.resources = append(file.resources, d.resource())
	}
	if r.hasFailed() {
		first := r.problems[0]
		file.fault = first.Message
		if first.At.File != "" {
			file.fault = report.Code(first.At.String()) + ": " + first.Message
		}
	}
	e.byFile[path] = file
	return file
}

// compared leaves out what the CLI does not compare: Kyverno's own labels, and all that is null or
// empty. Kyverno: FixupGenerateLabels and Tidy in cmd/cli/kubectl-kyverno/resource.
func compared(object *yamlnode.Node) *yamlnode.Node {
	labels := object.Get("metadata", "labels")
	isKyvernos := func(label yamlnode.Field) bool {
		return strings.HasPrefix(label.Name, rule.LabelPrefix) || label.Name == "app.kubernetes.io/managed-by" && label.Value.Str() == "kyverno"
	}
	return tidy(object.WithPath([]string{"metadata", "labels"}, labels.WithFields(slices.DeleteFunc(slices.Clone(labels.Fields()), isKyvernos))))
}

func tidy(n *yamlnode.Node) *yamlnode.Node {
	switch n.Kind() {
	case yamlnode.Null:
		return nil
	case yamlnode.Map:
		kept := slices.Clone(n.Fields())
		for i := range kept {
			kept[i].Value = tidy(kept[i].Value)
		}
		n = n.WithFields(kept)
	case yamlnode.List:
		var kept []*yamlnode.Node
		for _, item := range n.Items() {
			if item = tidy(item); item != nil {
				kept = append(kept, item)
			}
		}
		n = n.Derive(kept)
	default:
		return n
	}
	if n.Len() == 0 {
		return nil
	}
	return n
}
