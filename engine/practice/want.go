package practice

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/practice/internal/sketch"
	"whymatch/engine/report"
)

// Spared is wanted of a request that no rule should touch, for whatever reason. An error does not
// spare a request: under Enforce it blocks it.
const Spared = "spared"

// Case is a request, with what a policy that meets the need does with it.
type Case struct {
	// Title is a sentence that describes the request.
	Title   string `json:"title"`
	Request string `json:"request"`
	Want    Want   `json:"want"`
	// Wanted says Want in sentences.
	Wanted string `json:"wanted"`
}

// Want is what a request must get. What is left out does not matter.
type Want struct {
	// Of names the rule or the policy that Outcome, Status, Reported and Says are about. Without it,
	// they are about them all.
	Of string `json:"of,omitempty"`
	// Outcome is one of the engine's, or Spared.
	Outcome string `json:"outcome,omitempty"`
	// Status is the rule's result as Kyverno gives it, so a failed precondition is a skip.
	Status report.Status `json:"status,omitempty"`
	// Reported is the result in a policy report.
	Reported report.Entry    `json:"reported,omitempty"`
	Decision report.Decision `json:"decision,omitempty"`
	Warned   *bool           `json:"warned,omitempty"`
	// Says is part of the message.
	Says string `json:"says,omitempty"`
	// Has are values of the object that results.
	Has []Value `json:"has,omitempty"`
	// Makes are all the objects that are generated or changed afterwards.
	Makes *[]Made `json:"makes,omitempty"`
}

// Value is what a JMESPath expression gives for an object. What is absent is null.
type Value struct {
	Path string `json:"path"`
	JSON string `json:"json"`
}

// Made is an object that the background controller creates or changes.
type Made struct {
	// Title is the kind and the name: "NetworkPolicy shop/deny-all".
	Title string  `json:"title"`
	Has   []Value `json:"has,omitempty"`
}

// NewCase writes a sketch out. A sketch is part of the program, so one that makes no sense panics.
func NewCase(request *sketch.Request) Case {
	want := Want{Of: request.Of, Says: request.Says, Has: valuesOf(&request.Has)}
	for word := range strings.FieldsSeq(request.Want) {
		want.add(word)
	}
	if !request.Makes.IsZero() {
		made := []Made{}
		for pair := range slices.Chunk(request.Makes.Content, 2) {
			made = append(made, Made{Title: pair[0].Value, Has: valuesOf(pair[1])})
		}
		want.Makes = &made
	}
	return Case{Title: request.Title(), Request: request.Text(), Want: want, Wanted: want.sentences(request.Must)}
}

func (w *Want) add(word string) {
	switch word {
	case "allowed", "denied":
		w.Decision = report.Decision(word)
	case "undecided":
		w.Decision = report.DecisionUnknown
	case "pass", "fail", "skip", "none", "unknown":
		w.Status = report.Status(word)
	case "reported-pass", "reported-fail", "reported-warn", "reported-skip", "reported-error", "reported-none":
		w.Reported = report.Entry(strings.TrimPrefix(word, "reported-"))
	case "warned", "unwarned":
		w.Warned = new(word == "warned")
	default:
		if word != Spared && rank(report.Outcome(word)) < 0 {
			panic("practice: a request cannot want " + word)
		}
		w.Outcome = word
	}
}

func valuesOf(mapping *yaml.Node) []Value {
	var values []Value
	for pair := range slices.Chunk(mapping.Content, 2) {
		var value any
		if err := pair[1].Decode(&value); err != nil {
			panic(err)
		}
		values = append(values, Value{Path: pair[0].Value, JSON: asJSON(value)})
	}
	return values
}

func asJSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // the values are all from YAML or JSON
	}
	return strings.TrimSpace(text.String())
}

// sentences takes the author's words for Has and Makes, if there are any.
func (w *Want) sentences(must string) string {
	var clauses []string
	say := func(wanted bool, format string, arguments ...any) {
		if wanted {
			clauses = append(clauses, report.Sentence(fmt.Sprintf(format, arguments...)))
		}
	}
	rule := ruleWords(w.Of)
	say(w.Outcome != "", "%s", outcomeClause(w.Outcome, w.Of))
	say(w.Decision == report.DecisionUnknown, "must be left to what the registry says")
	say(w.Decision != "" && w.Decision != report.DecisionUnknown, "must be %s", w.Decision)
	say(w.Status != "", "%s must give %s", rule, resultWords(w.Status))
	say(w.Reported != "", "a policy report must get %s%s", resultWords(w.Reported), naming("from", w.Of))
	say(w.Warned != nil && *w.Warned, "must draw a warning")
	say(w.Warned != nil && !*w.Warned, "must draw no warning")
	say(w.Says != "", "the message must hold %s", report.Code(w.Says))
	if must != "" {
		return strings.Join(append(clauses, must), " ")
	}
	say(w.Has != nil, "afterwards %s", mustHave(w.Has))
	if w.Makes != nil {
		say(len(*w.Makes) == 0, "nothing else may be created or changed")
		for _, made := range *w.Makes {
			say(made.Has == nil, "must lead to %s", report.Code(made.Title))
			say(made.Has != nil, "must lead to %s, in which %s", report.Code(made.Title), mustHave(made.Has))
		}
	}
	return strings.Join(clauses, " ")
}

// ruleWords is how a sentence names the rule or the policy that a request is about.
func ruleWords(of string) string {
	if of == "" {
		return "the rule"
	}
	return report.Code(of)
}

// naming ends a clause with the rule's name, where it matters which rule is meant.
func naming(preposition, of string) string {
	if of == "" {
		return ""
	}
	return " " + preposition + " " + report.Code(of)
}

func outcomeClause(outcome, of string) string {
	switch report.Outcome(outcome) {
	case Spared:
		return "must be left alone" + naming("by", of)
	case report.OutcomeApplies:
		return "must be selected" + naming("by", of)
	case report.OutcomeInvalidPolicy:
		return "the policy must be refused"
	case report.OutcomeError:
		return "must end in an error" + naming("in", of)
	case report.OutcomeNotSent:
		return "must not be sent to Kyverno"
	case report.OutcomeFiltered:
		return "must be dropped by Kyverno's filters"
	case report.OutcomeNotMatched:
		return "must not be matched" + naming("by", of)
	case report.OutcomeNotReached:
		return "must not reach " + ruleWords(of)
	case report.OutcomeExcepted:
		return "must be covered by an exception" + naming("to", of)
	default:
		return "must be " + outcome + naming("by", of)
	}
}

type statusOrEntry interface{ report.Status | report.Entry }

func resultWords[Result statusOrEntry](result Result) string {
	switch report.Status(result) {
	case report.StatusNone:
		return "no result"
	case report.StatusUnknown:
		return "a result that needs the registry"
	}
	return report.Code(string(result))
}

func mustHave(values []Value) string {
	clauses := collect.Map(values, func(value Value) string { return "`" + value.Path + "` must be " + valueWords(value.JSON) })
	return report.Join(clauses, "and")
}

func valueWords(text string) string {
	if text == "null" {
		return "absent"
	}
	return "`" + text + "`"
}
