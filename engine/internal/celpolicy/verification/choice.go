package verification

import (
	"cmp"
	"slices"
	"strings"

	"github.com/gobwas/glob"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/definition"
	"whymatch/engine/internal/celpolicy/expression"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

const (
	shownImages = 12
	// mostWork bounds the comparisons of one policy on one request: the length of each entry times that of each image.
	mostWork = 20_000_000
)

var containerLists = []string{"containers", "initContainers", "ephemeralContainers"}

// chooser is the second selection: of the object's images, by matchImageReferences.
type chooser struct {
	*definition.Body
	state *rule.State
	at    report.Range
	run   *expression.Run
	work  float64
}

func newChooser(s *rule.State, spec *yamlnode.Node, body *definition.Body) *chooser {
	return &chooser{Body: body, state: s, at: spec.Nearest("matchImageReferences").HeadRange(), run: expression.NewRun(expression.Input{}.On(s))}
}

// choice is what the selection has found.
type choice struct {
	// step holds if any image fits.
	step    report.Step
	fitting []*yamlnode.Node
	// variable is `images`: those that fit, under the name of each extractor.
	variable *yamlnode.Node
}

func (c *chooser) choose(in expression.Input) choice {
	lists, failure := c.extract(in)
	if failure != nil {
		return choice{step: *failure}
	}
	chosen := choice{variable: yamlnode.Object()}
	var checks []report.Step
	for _, list := range lists.Fields() {
		kept := []*yamlnode.Node{}
		for _, image := range list.Value.Items() {
			check := c.check(image)
			if check.Verdict.BreaksOff() {
				return choice{step: check}
			}
			if check.Holds() {
				kept = append(kept, image)
			}
			checks = append(checks, check)
		}
		chosen.fitting = append(chosen.fitting, kept...)
		chosen.variable = chosen.variable.With(list.Name, kept)
	}
	chosen.step = c.sumUp(checks, chosen.fitting)
	return chosen
}

func (c *chooser) sumUp(checks []report.Step, fitting []*yamlnode.Node) report.Step {
	step := report.Any(report.StepImages, "", c.at, checks...)
	step.Group = false
	switch {
	case len(checks) == 0:
		step.Text = "Kyverno finds no image in the object, so the validations see none"
	case len(fitting) == 0:
		step.Text = "no image fits `matchImageReferences`, so the validations see none"
	default:
		step.Text = "the validations see " + quote(fitting)
	}
	if more := len(checks) - shownImages; more > 0 {
		step.Children = append(step.Children[:shownImages], report.NotShown("images", more))
	}
	return step
}

// extract returns a map of lists of images. An extractor replaces an earlier one of its name.
// Kyverno: CompileImageExtractors in pkg/cel/compiler/images.go.
func (c *chooser) extract(in expression.Input) (*yamlnode.Node, *report.Step) {
	lists := yamlnode.Object()
	object, resource := in.Values["object"], in.Values["request"].Get("requestResource")
	if path, isBuiltIn := definition.PodSpecPath(resource.Get("group").Str(), resource.Get("version").Str(), resource.Get("resource").Str()); isBuiltIn {
		for _, name := range containerLists {
			lists = lists.With(name, imagesIn(cmp.Or(object, in.Values["oldObject"]).Get(strings.Split(path, ".")...).Get(name)))
		}
	}
	c.run.Continue(in)
	for i, extractor := range c.Extractors {
		if slices.ContainsFunc(c.Extractors[i+1:], func(later definition.Extractor) bool { return later.Name == extractor.Name }) {
			continue
		}
		found, failure := c.runExtractor(extractor, object)
		if failure != nil {
			return nil, new(expression.Titled(report.StepImages, "the entry "+report.Code(extractor.Name)+" of `images`", "", *failure))
		}
		lists = lists.With(extractor.Name, found)
	}
	return lists, nil
}

func imagesIn(containers *yamlnode.Node) []*yamlnode.Node {
	return collect.Map(containers.Items(), func(container *yamlnode.Node) *yamlnode.Node { return container.Get("image") })
}

// runExtractor gives each image the place where the object has that text, if it has.
func (c *chooser) runExtractor(extractor definition.Extractor, object *yamlnode.Node) ([]*yamlnode.Node, *report.Step) {
	value, failure := c.run.Value(extractor.Expression)
	if failure != nil {
		return nil, failure
	}
	items := library.Items(value)
	_, isList := value.(traits.Lister)
	if !isList || slices.ContainsFunc(items, func(item ref.Val) bool { return item.Type() != types.StringType }) {
		step := report.Step{Verdict: report.Failed, Text: "its value is not a list of strings", Want: extractor.Node.Located(report.Shorten(extractor.Text))}
		step.Message = step.Text
		return nil, &step
	}
	places := map[string]*yamlnode.Node{}
	object.Walk(func(n *yamlnode.Node) { places[n.Str()] = cmp.Or(places[n.Str()], n) })
	return collect.Map(items, func(item ref.Val) *yamlnode.Node {
		image := string(item.(types.String))
		return places[image].Derive(image)
	}), nil
}

// check holds an image against each entry in turn, until one takes it.
func (c *chooser) check(image *yamlnode.Node) report.Step {
	subject := "the image " + report.Code(image.Str())
	step := report.Step{Kind: report.StepImage, Verdict: report.Yes, Want: report.Value{At: c.at}, Got: image.Located(image.Str())}
	if len(c.References) == 0 {
		step.Text = subject + " counts, since there is no `matchImageReferences`"
		return step
	}
	var written []string
	for _, reference := range c.References {
		entry := c.checkEntry(reference, image)
		entry.Kind = report.StepImage
		entry.Got = step.Got
		if entry.Verdict != report.No {
			return entry
		}
		written = append(written, entry.Want.Text)
	}
	step.Verdict = report.No
	step.Want.Text = report.List(written)
	step.Text = subject + " fits nothing in " + report.Code(step.Want.Text)
	return step
}

func (c *chooser) checkEntry(reference definition.Reference, image *yamlnode.Node) report.Step {
	node := reference.Glob
	if node == nil {
		node = reference.Node
	}
	written := strings.TrimSpace(node.Str())
	step := report.Step{Want: node.Located(written), Text: "the image " + report.Code(image.Str()) + " fits " + report.Code(written)}
	c.work += float64(len(written)+1) * float64(len(image.Str())+1) * alternatives(reference.Glob.Str())
	switch {
	case c.work > mostWork:
		step.StopAtLimit("there are too many images and entries of `matchImageReferences` to compare")
	case reference.Glob != nil:
		step.Verdict = report.Is(matches(node.Str(), image.Str()))
	default:
		c.run.Continue(expression.Input{}.With("ref", image, "").On(c.state))
		value, failure := c.run.Value(reference.Expression)
		if failure != nil {
			return expression.Titled(report.StepImage, "an entry of `matchImageReferences`", " for the image "+report.Code(image.Str()), *failure)
		}
		step.Verdict = report.Is(value == types.True)
	}
	return step
}

// alternatives is the most ways through a glob's braces, each of which can be tried.
func alternatives(pattern string) float64 {
	count := 1.0
	for stretch := range strings.SplitSeq(pattern, "}") {
		count *= float64(strings.Count(stretch, ",") + 1)
	}
	return count
}

// matches closes the braces that Kyverno's release of the glob package lets stay open.
func matches(pattern, image string) bool {
	compiled, err := glob.Compile(pattern)
	if open := strings.Count(pattern, "{") - strings.Count(pattern, "}"); err != nil && open > 0 {
		compiled, err = glob.Compile(pattern + strings.Repeat("}", open))
	}
	return err == nil && compiled.Match(image)
}
