package compare

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// evidence is how far the derived requests have taken a pair's bodies. That two bodies agree means
// something only if each part of them has been put to work.
type evidence struct {
	// objects counts those that were tried on both bodies.
	objects int
	results map[*unit]*record
	// unfitted are the regular expressions that no text of an object has fitted so far.
	unfitted []expression
}

// record is what one rule has made of the requests.
type record struct {
	hasPassed, wasUnknown bool
	failedAt              []report.Range
}

// expression is a regular one. It has no compiled form if it is only known when the body runs.
type expression struct {
	side     int
	at       report.Range
	compiled *regexp.Regexp
}

var regexCall = lazy.Regexp(`(?:\bmatches|\bregex_match)\(\s*(?:(r?)(?:'([^']*)'|"([^"]*)")\s*[,)])?`)

func newEvidence(p *pair) *evidence {
	e := &evidence{results: map[*unit]*record{}}
	for i, units := range p.units {
		for _, u := range units {
			e.results[u] = &record{}
			u.node.Walk(func(n *yamlnode.Node) { e.unfitted = append(e.unfitted, expressionsIn(n, i)...) })
		}
	}
	return e
}

func expressionsIn(n *yamlnode.Node, side int) (found []expression) {
	for _, call := range regexCall().FindAllStringSubmatch(n.Str(), -1) {
		isRaw := call[1] != "" || strings.HasPrefix(call[0], "regex_match")
		text := cmp.Or(call[2], call[3])
		if !isRaw {
			text = strings.ReplaceAll(text, `\\`, `\`)
		}
		e := expression{side: side, at: n.HeadRange()}
		if compiled, err := regexp.Compile(text); err == nil && text != "" {
			e.compiled = compiled
		}
		found = append(found, e)
	}
	return found
}

// weigh takes in what both sides have made of one object.
func (x *explorer) weigh(object *yamlnode.Node, seen contrast) {
	for i, t := range seen {
		for k := range t.Results {
			if r := x.evidence.results[x.sides[i].unitOf[t.Results[k].RuleIndex]]; r != nil {
				r.note(&t.Results[k])
			}
		}
	}
	x.evidence.unfitted = slices.DeleteFunc(x.evidence.unfitted, func(e expression) bool { return e.fitsTextOf(object) })
}

func (r *record) note(result *report.Result) {
	switch status := statusOf(result); {
	case status == report.StatusPass, status == report.StatusSkip, result.Outcome == report.OutcomeSkipped:
		r.hasPassed = true
	case status == report.StatusUnknown:
		r.wasUnknown = true
	case status == report.StatusFail && !slices.Contains(r.failedAt, result.StatusAt):
		r.failedAt = append(r.failedAt, result.StatusAt)
	}
}

func (e expression) fitsTextOf(object *yamlnode.Node) (fits bool) {
	if e.compiled == nil {
		return false
	}
	fitsKey := func(field yamlnode.Field) bool { return e.compiled.MatchString(field.Name) }
	object.Walk(func(n *yamlnode.Node) {
		fits = fits || n.Kind() == yamlnode.String && e.compiled.MatchString(n.Str()) || slices.ContainsFunc(n.Fields(), fitsKey)
	})
	return fits
}

// listUntried names the parts of a rewrite that the search has not put to work.
func (x *explorer) listUntried() {
	for i, units := range x.pair.units {
		for _, u := range units {
			x.listUntriedOf(i, u)
		}
	}
	for _, e := range x.evidence.unfitted {
		x.addGap(e.side, e.at, "In the rewrite of "+x.pair.title()+", no object was found to fit a regular expression of the "+string(sideNames[e.side])+" side.")
	}
	if x.trialsLeft <= 0 {
		x.addGap(after, x.pair.any().info.At, "The search of "+x.pair.title()+" reached its limit before each kind was tried in full.")
	}
}

func (x *explorer) listUntriedOf(i int, u *unit) {
	r := x.evidence.results[u]
	name := "the " + string(sideNames[i]) + " " + report.Code(u.info.Title())
	switch {
	case r.wasUnknown:
		x.addGap(i, u.info.At, "What "+name+" does to some objects cannot be told from here, as when it looks up data that the cluster text lacks.")
	case !r.hasPassed:
		x.addGap(i, u.info.At, "No object was found that passes "+name+".")
	case u.writes():
	case r.failedAt == nil:
		x.addGap(i, u.info.At, "No object was found that fails "+name+".")
	default:
		for _, validation := range r.neverFailed(u.validations()) {
			x.addGap(i, validation.HeadRange(), "No object was found that fails this validation of "+name+".")
		}
	}
}

// neverFailed takes a failure that is placed in a variable for one of each validation that reads a variable.
func (r *record) neverFailed(validations []*yamlnode.Node) []*yamlnode.Node {
	isInVariable := func(at report.Range) bool {
		return !slices.ContainsFunc(validations, func(v *yamlnode.Node) bool { return overlaps(at, v.Range()) })
	}
	return slices.DeleteFunc(slices.Clone(validations), func(v *yamlnode.Node) bool {
		readsVariable := strings.Contains(v.Get("expression").Str(), "variables")
		return slices.ContainsFunc(r.failedAt, func(at report.Range) bool { return overlaps(at, v.Range()) || readsVariable && isInVariable(at) })
	})
}

// addSearch says that what is known of the pair's bodies comes from a search.
func (x *explorer) addSearch(agrees bool) {
	objects := fmt.Sprint(x.evidence.objects, " objects")
	if x.evidence.objects == 1 {
		objects = "1 object"
	}
	text := "A search tried " + objects + " on both versions of " + x.pair.title()
	if agrees {
		text += ", and found none that their bodies judge or change differently. That is no proof."
	} else {
		text += ". Other objects than the examples may be treated differently too."
	}
	remark := report.Remark{Text: text, Side: report.SideNew, At: x.pair.any().info.At}
	x.part.Searches = append(x.part.Searches, report.Search{Objects: x.evidence.objects, Agrees: agrees, Remark: remark})
}
