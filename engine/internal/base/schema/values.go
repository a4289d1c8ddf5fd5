package schema

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

var typeNames = map[string]string{
	Object: "a map", Array: "a list", String: "a string", Integer: "a whole number", Boolean: "`true` or `false`",
}

// Takes reports whether a value has the shape's type.
func (s *Shape) Takes(n *yamlnode.Node) bool {
	switch s.Type {
	case Object:
		return n.Kind() == yamlnode.Map
	case Array:
		return n.Kind() == yamlnode.List
	case String:
		return n.Kind() == yamlnode.String
	case Boolean:
		return n.Kind() == yamlnode.Bool
	case Integer:
		_, whole := n.Value().(int64)
		return whole
	}
	return true
}

// Describes reports whether a value and all in it have known fields and the right types.
func (s *Shape) Describes(n *yamlnode.Node) bool {
	switch {
	case s == nil:
		return false
	case s.Type == "" || n.IsNull():
		return true
	}
	return s.Takes(n) && !slices.ContainsFunc(n.Items(), func(item *yamlnode.Node) bool { return !s.Items.Describes(item) }) &&
		!slices.ContainsFunc(n.Fields(), func(field yamlnode.Field) bool { return !s.field(field.Name).Describes(field.Value) })
}

// WrongType refuses a value that a shape does not take, where the schema leaves that to Kyverno.
func WrongType(n *yamlnode.Node, shape *Shape) report.Problem {
	p := place{node: n, shape: shape, name: n.Key().Str(), parent: &place{shape: &Shape{}}}
	if n.Key() == nil {
		p.name = n.Parent().Key().Str()
		p.isItem = true
	}
	return wrongType(&p)
}

func wrongType(p *place) report.Problem {
	n, want := p.node, p.shape.Type
	at := n.Range()
	if at.Line != at.EndLine || n.Written() == "" {
		at = p.head()
	}
	say := func(remedy string) report.Problem {
		return Refusal(CodeWrongType, at, fmt.Sprintf("%s must be %s, and this is %s", p, typeNames[want], n.Kind()), remedy+".")
	}
	scalar := n.Kind() == yamlnode.Bool || n.Kind() == yamlnode.Number
	number, notNumber := strconv.Atoi(n.Str())
	switch word := strings.ToLower(n.Str()); {
	case n.IsNull():
		return say("Fill it in or remove it").WithFix("Remove", "the empty entry", edit.Remove(n)...)
	case want == String && scalar:
		return say("YAML reads "+report.Code(n.Written())+" that way unless it is in quotes").WithFix("Put", "it in quotes", edit.Replace(n, n.Written())...)
	case want == Boolean && (word == "true" || word == "false"):
		return say("Remove the quotes").WithFix("Remove", "the quotes", edit.Replace(n, word == "true")...)
	case want == Integer && notNumber == nil:
		return say("Remove the quotes").WithFix("Remove", "the quotes", edit.Replace(n, number)...)
	case want == Array && p.shape.Items.Takes(n):
		return say("Put a dash before each entry").WithFix("Make", "it a list", edit.Enlist(n, "")...)
	case n.Kind() == yamlnode.List && p.hasPlural():
		return say("For a list, write "+report.Code(p.name+"s")).WithFix("Rename", report.Code(p.name)+" to "+report.Code(p.name+"s"), edit.Rename(n, p.name+"s")...)
	case n.Kind() == yamlnode.List && p.shape.Fields["any"] != nil:
		return say("Put the entries under `any` or `all`").WithFix("Put", "them under `any`", edit.NestList(n, "any")...)
	case n.Kind() == yamlnode.List:
		return say("Write it once, without a dash or brackets")
	case want == Object && len(p.shape.Fields) > 0:
		return say("Its fields are " + report.Join(Quoted(p.shape.FieldNames()), "and"))
	}
	return say("Write " + typeNames[want] + " here")
}

// hasPlural reports whether a list could be written beside this field, as `names` is beside `name`.
func (p *place) hasPlural() bool {
	return !p.isItem && p.parent.shape.Fields[p.name+"s"] != nil && p.parent.node.Get(p.name+"s") == nil
}

func (c *checker) scalar(p *place) {
	n, shape := p.node, p.shape
	refuse := func(fault, remedy string) {
		c.add(Refusal(CodeInvalidValue, n.Range().Or(p.head()), p.String()+" "+fault, remedy))
	}
	number, _ := n.Value().(int64)
	switch length := utf8.RuneCountInString(n.Str()); {
	case shape.Enum != nil && !slices.Contains(shape.Enum, n.Str()):
		c.add(NotOneOf(n, p.String(), shape.Enum))
	case length < shape.MinLength:
		refuse("is empty", "Fill it in.")
	case shape.MaxLength > 0 && length > shape.MaxLength:
		refuse(fmt.Sprintf("has %d characters", length), fmt.Sprintf("Shorten it to %d.", shape.MaxLength))
	case shape.Minimum != nil && number < int64(*shape.Minimum):
		refuse(fmt.Sprintf("is %d", number), fmt.Sprintf("Make it %d or more.", *shape.Minimum))
	case shape.Format == "int32" && (number > math.MaxInt32 || number < math.MinInt32):
		refuse("does not fit in 32 bits", "Use a smaller number.")
	case shape.Format == "date-time":
		if _, err := time.Parse(time.RFC3339, n.Str()); err != nil {
			refuse("is not a time", "Write it like `2030-01-31T12:00:00Z`.")
		}
	}
}

// NotOneOf refuses a word that is not among the allowed ones. The subject names its field.
func NotOneOf(n *yamlnode.Node, subject string, allowed []string) report.Problem {
	found := subject + " cannot be " + report.Code(n.Str())
	allowed = slices.DeleteFunc(slices.Clone(allowed), func(word string) bool { return word == "audit" || word == "enforce" }) // deprecated
	if meant := spelling.Closest(n.Str(), allowed); meant != "" {
		return Refusal(CodeInvalidValue, n.Range(), found, "Write "+report.Code(meant)+".").WithFix("Write", report.Code(meant), edit.Replace(n, meant)...)
	}
	return Refusal(CodeInvalidValue, n.Range(), found, "Write "+Choice(allowed)+".")
}
