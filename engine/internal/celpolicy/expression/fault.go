package expression

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common"
	"github.com/google/cel-go/common/ast"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/lazy"
	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/report"
)

// CodeInvalid is the code of the problem for an expression that does not compile.
const CodeInvalid = "cel-invalid"

// fault is a reason why an expression does not compile.
type fault struct {
	span      Span
	clause    string
	pastLimit bool
	complaint string // Kubernetes' words for a result of the wrong type
	// replacement mends the span, and verb and object say how.
	replacement, verb, object string
}

var (
	undeclaredName = lazy.Regexp(`^undeclared reference to '([^']*)'`)
	undefinedField = lazy.Regexp(`^undefined field '([^']*)'`)
	noOverload     = lazy.Regexp(`^found no matching overload for '_?@?([^']*?)_?' applied to '(.*)'`)
)

// whyUndeclared covers the names that people bring along from another kind of policy.
var whyUndeclared = map[string]string{
	"params":     "only a ValidatingAdmissionPolicy, and a `validate.cel` rule with `paramKind` and `paramRef`, have `params`",
	"authorizer": "Kyverno has no `authorizer` here",
}

func quoteMessage(message string) string {
	return report.Code(strings.ReplaceAll(message, library.LenientOrValue, "orValue"))
}

func (u *unit) syntaxFault(text string, issue *cel.Error) fault {
	f := fault{span: Span{0, len(text)}}
	message, _, _ := strings.Cut(strings.TrimPrefix(issue.Message, "Syntax error: "), " expecting {")
	switch {
	case strings.Contains(message, "recursion"):
		f.clause = "it is past the 250 levels of nesting that the cluster's CEL parser takes"
		f.pastLimit = true
		return f
	case strings.Contains(message, "exceeds limit"):
		f.clause = "it is past the 100,000 characters that the cluster's CEL parser takes"
		f.pastLimit = true
		return f
	case strings.TrimSpace(text) == "":
		f.clause = "it is empty"
	case strings.Contains(message, "'<EOF>'"):
		f.clause = "it ends too soon: look for a bracket that is not closed, or an operator with nothing after it"
	case strings.Contains(text, "{{"):
		f.clause = "CEL has no `{{ }}`: write the path by itself, as in `object.metadata.name`"
	default:
		f.clause = "CEL cannot read it from here: " + quoteMessage(message)
	}
	if character, ok := common.NewTextSource(text).LocationOffset(issue.Location); ok && len(u.tokens()) > 0 {
		f.span = u.tokens()[u.tokens().at(character)].Span
	}
	return f
}

// typeFaults leaves out the variable of a misspelt loop, such as the `c` of `al(c, …)`, which mending the loop declares.
func (u *unit) typeFaults(issues []*cel.Error) (faults []fault) {
	var loopVariables []string
	for _, issue := range issues {
		call := u.partAt(issue).AsCall()
		if call.IsMemberFunction() && len(call.Args()) > 1 && undeclared(issue) != "" {
			loopVariables = append(loopVariables, call.Args()[0].AsIdent())
		}
	}
	for _, issue := range issues {
		if name := u.partAt(issue).AsIdent(); name == "" || !slices.Contains(loopVariables, name) {
			faults = append(faults, u.typeFault(issue))
		}
	}
	return faults
}

// undeclared returns the name that an issue misses, or "".
func undeclared(issue *cel.Error) string {
	if found := undeclaredName().FindStringSubmatch(issue.Message); found != nil {
		return found[1]
	}
	return ""
}

func (u *unit) partAt(issue *cel.Error) ast.Expr {
	isFaulty := func(part ast.Expr) bool { return part.ID() == issue.ExprID }
	return cmp.Or(firstPart(u.tree.Expr(), isFaulty), u.tree.Expr())
}

func (u *unit) typeFault(issue *cel.Error) fault {
	position, _ := u.tree.SourceInfo().GetOffsetRange(issue.ExprID)
	f := fault{span: u.tokens().name(position.Start), clause: "its types do not fit: " + quoteMessage(issue.Message)}
	if name := undeclared(issue); name != "" {
		f.clause = "there is no variable or function " + report.Code(name) + " here"
		if why := whyUndeclared[name]; why != "" {
			f.clause = why
		} else {
			f.suggest(name, u.environment.names())
		}
	} else if found := undefinedField().FindStringSubmatch(issue.Message); found != nil {
		f.clause = "there is no field " + report.Code(found[1]) + " here"
		if lookup, ok := AsLookup(u.partAt(issue)); ok && Path(lookup.In) != nil {
			f.clause = report.Code(strings.Join(Path(lookup.In), ".")) + " has no field " + report.Code(found[1]) + " here"
			f.suggest(found[1], u.environment.fieldsAt(Path(lookup.In)))
		}
	} else if found := noOverload().FindStringSubmatch(issue.Message); found != nil {
		f.clause = report.Code(found[1]) + " does not take the types " + report.Code(found[2])
	}
	return f
}

func (f *fault) suggest(written string, known []string) {
	if closest := spelling.Closest(written, known); closest != "" && closest != written && len(written) == f.span.To-f.span.From {
		f.replacement = closest
		f.verb = "Write"
		f.object = report.Code(closest)
	}
}

func (e *Expression) resultFault(allowed []*cel.Type) fault {
	wanted := allowed[0]
	whole := e.Extent(e.Root())
	f := fault{span: whole, clause: "its type is " + report.Code(e.Type().String()) + ", and it must be " + report.Code(wanted.String())}
	f.complaint = "must evaluate to " + wanted.String() + " but got " + e.Type().String()
	if len(allowed) > 1 {
		f.complaint = "must evaluate to one of " + fmt.Sprint(allowed) + " but got " + e.Type().String()
	}
	if e.Type() != cel.DynType {
		return f
	}
	f.clause = "its type is not known until it runs, and it must be " + report.Code(wanted.String()) + " beforehand"
	if wanted == cel.BoolType {
		written := e.Text[whole.From:whole.To]
		if strings.HasPrefix(Function(e.Root()), "_") && Path(e.Root()) == nil {
			written = "(" + written + ")"
		}
		f.replacement = written + " == true"
		f.verb, f.object = "Compare", "it with `true`"
	}
	return f
}

// Complaint returns Kubernetes' words for an expression that does not compile.
// Kubernetes: CompileCELExpression in pkg/admission/plugin/cel/compile.go.
func (e *Expression) Complaint() string {
	switch {
	case e.unit.faults == nil:
		return e.faults[0].complaint
	case e.unit.tree != nil && e.unit.tree.IsChecked():
		return "program instantiation failed: " + e.unit.complaint
	}
	return "compilation failed: " + strings.ReplaceAll(e.unit.complaint, library.LenientOrValue, "orValue")
}

// Problems returns an error for each reason why the expression does not compile. The consequence
// is a clause such as "Kyverno refuses the policy".
func (e *Expression) Problems(consequence string) (problems []report.Problem) {
	if e.isFaultyVariable() {
		return nil
	}
	for _, f := range e.faults {
		problem := report.Refusal(CodeInvalid, e.Range(f.span), "the expression does not compile, so "+consequence+": "+f.clause, "")
		problem.Help = Help(CodeInvalid)
		if f.pastLimit {
			problem.Code = report.CodeLimitExceeded
			problem.Help = "cel.md#limits"
		}
		if f.replacement != "" {
			problem = problem.WithFix(f.verb, f.object, e.Replace(f.span, f.replacement)...)
		}
		problems = append(problems, problem)
	}
	return problems
}

// isFaultyVariable is true of `variables.a` where that does not compile. Its own problem is why it has no type.
func (e *Expression) isFaultyVariable() bool {
	if e.unit.faults != nil {
		return false
	}
	path := Path(e.Root())
	if len(path) != 2 || path[0] != "variables" {
		return false
	}
	variable := e.scope.variables[path[1]]
	return variable != nil && variable.unit.faults != nil
}

// Manual is the page of docs/ that explains the codes of the CEL kinds.
const Manual = "cel.md"

// Help returns where the manual explains a problem.
func Help(code string) string { return Manual + "#" + code }

// Replace returns the edits that put other text in a span's place. Only the span is touched if the
// new text needs no quoting in YAML.
func (s Source) Replace(span Span, text string) []report.Edit {
	old := s.Text[span.From:span.To]
	switch at := s.Range(span); {
	case s.insertions != nil || !s.Node.IsWritten():
		return nil
	case at.Line == at.EndLine && at.EndColumn-at.Column == len(old) && s.canHold(text, span.From == 0):
		return []report.Edit{{Range: at, Text: text}}
	}
	whole := s.Node.Str()
	return edit.Replace(s.Node, whole[:s.start+span.From]+text+whole[s.start+span.To:])
}

// canHold reports whether text means itself inside the node's style of YAML string.
func (s Source) canHold(text string, atStart bool) bool {
	switch written := s.Node.Written(); {
	case strings.HasPrefix(written, "|"), strings.HasPrefix(written, ">"):
		return true
	case strings.HasPrefix(written, `"`):
		return !strings.ContainsAny(text, `"\`)
	case strings.HasPrefix(written, "'"):
		return !strings.Contains(text, "'")
	}
	startsPlainly := !atStart || !strings.ContainsAny(text[:1], `!'"[{`)
	return startsPlainly && !s.Node.Parent().IsFlow() && !strings.Contains(text, ": ") && !strings.Contains(text, " #")
}
