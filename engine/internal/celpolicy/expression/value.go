package expression

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/report"
)

// shownBytes is about as much of a value as a sentence quotes.
const shownBytes = 100

func show(value ref.Val) string { return report.Code(literal(value)) }

// literal writes a value as it would be typed in CEL, and cuts a long one short.
func literal(value ref.Val) string {
	var written strings.Builder
	writeLiteral(&written, value)
	return report.Shorten(written.String())
}

var toSingleQuotes = strings.NewReplacer(`\\`, `\\`, `\"`, `"`, `'`, `\'`)

func writeLiteral(out *strings.Builder, value ref.Val) {
	switch v := value.(type) {
	case types.String:
		quoted := strconv.Quote(report.Shorten(string(v)))
		out.WriteString("'" + toSingleQuotes.Replace(quoted[1:len(quoted)-1]) + "'")
	case traits.Mapper:
		writeItems(out, "{}", value, func(key ref.Val) {
			writeLiteral(out, key)
			out.WriteString(": ")
			writeLiteral(out, v.Get(key))
		})
	case traits.Lister:
		writeItems(out, "[]", value, func(item ref.Val) { writeLiteral(out, item) })
	case *types.Optional:
		if !v.HasValue() {
			out.WriteString("optional.none()")
			return
		}
		out.WriteString("optional.of(")
		writeLiteral(out, v.GetValue())
		out.WriteString(")")
	case library.Record:
		writeLiteral(out, types.DefaultTypeAdapter.NativeToValue(v.Content))
	case types.Bool, types.Int, types.Uint, types.Double, types.Bytes, types.Null, types.Duration, types.Timestamp, *types.Type:
		out.WriteString(types.Format(value))
	default:
		fmt.Fprint(out, value.Value())
	}
}

func writeItems(out *strings.Builder, brackets string, collection ref.Val, write func(ref.Val)) {
	out.WriteByte(brackets[0])
	for i, item := range sortedItems(collection) {
		if i > 0 {
			out.WriteString(", ")
		}
		if out.Len() > shownBytes {
			out.WriteString("…")
			break
		}
		write(item)
	}
	out.WriteByte(brackets[1])
}

// sortedItems gives a map's keys a fixed order, so that a scenario always has the same explanation.
func sortedItems(collection ref.Val) []ref.Val {
	items := library.Items(collection)
	if _, isMap := collection.(traits.Mapper); isMap {
		collect.Sort(items, func(a, b ref.Val) int { return strings.Compare(keyText(a), keyText(b)) })
	}
	return items
}

func keyText(key ref.Val) string {
	if text, isText := key.(types.String); isText {
		return string(text)
	}
	return fmt.Sprint(key)
}

func (x explainer) describeItem(loop ast.ComprehensionExpr, items outcome, i int, item ref.Val) string {
	if _, isMap := items.Val.(traits.Mapper); isMap {
		return "the key " + show(item)
	}
	if _, isCollection := item.(traits.Iterable); !isCollection {
		return "the item " + show(item)
	}
	if fields, isMap := item.(traits.Mapper); isMap {
		if name, isNamed := fields.Get(types.String("name")).(types.String); isNamed {
			return report.Code(string(name)) + " in " + x.quote(loop.IterRange())
		}
	}
	return "item " + strconv.Itoa(i+1) + " of " + x.quote(loop.IterRange())
}

// nearestValue returns the place of what a part reads, or else of the first thing it starts from.
func (x explainer) nearestValue(part ast.Expr) report.Value {
	switch node := x.place(part); {
	case node.Kind() == yamlnode.Map || node.Kind() == yamlnode.List && !node.IsFlow():
		return report.Value{Text: literal(types.DefaultTypeAdapter.NativeToValue(node.Value())), At: node.HeadRange(), Origin: node.Origin()}
	case node != nil:
		return node.Located(literal(types.DefaultTypeAdapter.NativeToValue(node.Value())))
	}
	for _, operand := range Operands(part) {
		if value := x.nearestValue(operand); value.Text != "" {
			return value
		}
	}
	return report.Value{}
}

// traceKey adds who wrote a key that is looked up or took it away, and whether it may have a default.
func (x explainer) traceKey(lookup Lookup, step *report.Step) {
	holder := x.place(lookup.In)
	path := x.address(lookup.In).to(lookup.Key)
	step.Got.Origin = holder.OriginOf(lookup.Key)
	isOfObject := len(path) > 1 && (path[0] == "object" || path[0] == "oldObject") && path[1] != "metadata"
	if isOfObject && holder.Get(lookup.Key) == nil {
		step.Reads |= report.FactDefaults
	}
}

// assumable lists the paths whose values a request can leave to a default.
var assumable = map[string]report.Facts{
	"request.userInfo.username":       report.FactRequester,
	"request.userInfo.groups":         report.FactGroups,
	"request.operation":               report.FactOperation,
	"request.namespace":               report.FactNamespace,
	"object.metadata.namespace":       report.FactNamespace,
	"namespaceObject.metadata.name":   report.FactNamespace,
	"namespaceObject.metadata.labels": report.FactNamespaceLabels,
	"oldObject":                       report.FactOldObject,
	"request.oldObject":               report.FactOldObject,
}

func factsRead(part ast.Expr) (facts report.Facts) {
	WalkPaths(part, func(_ ast.Expr, path []string) {
		for length := range path {
			facts |= assumable[strings.Join(path[:length+1], ".")]
		}
	})
	return facts
}
