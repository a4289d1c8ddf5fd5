package expression

import (
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"whymatch/engine/internal/celpolicy/library"
	"whymatch/engine/report"
)

// A part is explained by running it on its own, so its value is cel-go's and not an imitation.
// That repeats work, and past this budget a part is no longer taken apart.
const (
	explanationBudget = 100_000
	costOfAPart       = 200
)

type explainer struct {
	*Expression
	run    *Run
	locals *local
	budget *int
	// depth counts the variables that were followed to get here.
	depth int
}

func (x explainer) evaluate(part ast.Expr) outcome {
	if part.Kind() == ast.LiteralKind {
		return outcome{Val: part.AsLiteral()}
	}
	result, cost := x.run.evaluate(x.Expression, part, x.locals)
	*x.budget -= cost + costOfAPart
	return result
}

func (x explainer) explain(part ast.Expr) report.Step { return x.step(part, x.evaluate(part)) }

func (x explainer) step(part ast.Expr, result outcome) report.Step {
	function := Function(part)
	switch {
	case *x.budget <= 0:
		return x.whole(report.StepExpression, part, result)
	case function == operators.LogicalAnd:
		return x.chain(report.StepAnd, part, result, report.No)
	case function == operators.LogicalOr:
		return x.chain(report.StepOr, part, result, report.Yes)
	case function == operators.LogicalNot:
		return x.negation(part, result)
	case function == operators.Conditional:
		return x.choice(part, result)
	case part.Kind() == ast.ComprehensionKind:
		return x.loop(part, result)
	case x.definition(part) != nil:
		return x.variable(part, result)
	case result.verdict() == report.Yes || result.verdict() == report.No:
		return x.test(part, result)
	}
	return x.failure(part, result)
}

func (x explainer) quote(part ast.Expr) string { return x.Quote(x.Extent(part)) }

func (x explainer) newStep(kind report.StepKind, part ast.Expr, verdict report.Verdict, text string) report.Step {
	span := x.Extent(part)
	want := report.Value{Text: report.Shorten(strings.Join(strings.Fields(x.Text[span.From:span.To]), " ")), At: x.Range(span)}
	return report.Step{Kind: kind, Verdict: verdict, Text: text, Want: want}
}

// whole states a part's result, and leaves the reason to its children, if it has any.
func (x explainer) whole(kind report.StepKind, part ast.Expr, result outcome, children ...report.Step) report.Step {
	step := x.newStep(kind, part, result.verdict(), x.quote(part))
	switch {
	case result.need != "":
		step.Text += " " + result.need.Error()
	case result.err() != nil && children != nil:
		step.Text += " fails"
	case result.err() != nil:
		step.Text += " fails: " + quoteMessage(result.err().Error())
	case step.Verdict == report.Failed:
		step.Text += " is " + show(result.Val) + ", which is neither true nor false"
	default:
		step.Text += " is " + literal(result.Val)
	}
	step.Group = children != nil
	step.Children = children
	if children == nil {
		step.Reads = factsRead(part)
	}
	return step
}

func withPremise(premise string, step report.Step) report.Step {
	step.Premise = premise
	step.Text = premise + step.Text
	return step
}

// chain explains && and ||. A term that fails does not end them: a later one can still settle them.
func (x explainer) chain(kind report.StepKind, part ast.Expr, result outcome, settles report.Verdict) report.Step {
	var terms []report.Step
	settled := false
	for _, term := range Terms(part, Function(part)) {
		if settled {
			terms = append(terms, x.newStep(report.StepExpression, term, report.NotRun, x.quote(term)+" is not evaluated"))
			continue
		}
		value := x.evaluate(term)
		step := x.step(term, value)
		step.Decisive = step.Verdict == result.verdict()
		settled = verdictOf(value.Val) == settles
		terms = append(terms, step)
	}
	step := x.whole(kind, part, result, terms...)
	step.IsOr = settles == report.Yes
	return step
}

func (x explainer) negation(part ast.Expr, result outcome) report.Step {
	inner := x.explain(Operands(part)[0])
	step := x.whole(report.StepNot, part, result, report.Decisive(inner))
	if !inner.Group && (step.Verdict == report.Yes || step.Verdict == report.No) {
		// On its own, "... is true" would be a puzzling reason for a condition that is false.
		step = withPremise(inner.Premise, step)
		step.Group = false
		step.Got = inner.Got
	}
	return step
}

func (x explainer) choice(part ast.Expr, result outcome) report.Step {
	operands := Operands(part)
	test := x.explain(operands[0])
	switch test.Verdict {
	case report.Yes:
		return x.whole(report.StepChoice, part, result, test, report.Decisive(x.explain(operands[1])))
	case report.No:
		return x.whole(report.StepChoice, part, result, test, report.Decisive(x.explain(operands[2])))
	default:
		return x.whole(report.StepChoice, part, result, report.Decisive(test))
	}
}

// definition returns the variable that a part reads, if it is `variables.NAME`.
func (x explainer) definition(part ast.Expr) *Expression {
	lookup, ok := AsLookup(part)
	if !ok || lookup.Safe || lookup.In.AsIdent() != "variables" || !x.run.input.Variables || x.depth == deepestVariables {
		return nil
	}
	return x.scope.variables[lookup.Key]
}

// follow goes into the definition of a variable that compiles.
func (x explainer) follow(part ast.Expr) (inside explainer, ok bool) {
	definition := x.definition(part)
	return explainer{Expression: definition, run: x.run, budget: x.budget, depth: x.depth + 1}, definition != nil && definition.Compiles()
}

func (x explainer) variable(part ast.Expr, result outcome) report.Step {
	inside, compiles := x.follow(part)
	if !compiles {
		return x.whole(report.StepVariable, part, result, report.Decisive(inside.notCompiled()))
	}
	return x.whole(report.StepVariable, part, result, report.Decisive(inside.explain(inside.Root())))
}

// test explains a comparison, or a call that gives true or false, by the values that went into it.
func (x explainer) test(part ast.Expr, result outcome) report.Step {
	step := x.whole(report.StepComparison, part, result)
	if lookup, ok := AsLookup(part); ok && lookup.Safe {
		step.Kind = report.StepHas
		step.Got = x.nearestValue(part)
		x.traceKey(lookup, &step)
		return withPremise(x.presence(lookup, step.Holds())+", so ", step)
	}
	if Path(part) != nil {
		step.Got = x.place(part).Located(literal(result.Val))
		return step
	}
	values := x.describeOperands(part, &step)
	if values != "" {
		return withPremise(values+", so ", step)
	}
	return step
}

// describeOperands names the value of each operand that is not written out, and marks the first.
func (x explainer) describeOperands(part ast.Expr, step *report.Step) string {
	var clauses []string
	for _, operand := range Operands(part) {
		if isWrittenOut(operand) {
			continue
		}
		value := x.evaluate(operand)
		if _, isHandle := value.Value().(*library.Outside); isHandle {
			continue
		}
		clauses = append(clauses, x.describe(operand, value))
		if step.Got.At.IsZero() {
			step.Got = x.nearestValue(operand)
			step.Got.Text = literal(value.Val)
		}
		if _, isBool := value.Val.(types.Bool); isBool && Path(operand) == nil && !IsDefaulted(operand) {
			step.Children = append(step.Children, x.step(operand, value))
		}
	}
	return report.Join(clauses, "and")
}

// IsDefaulted reports whether a part is `x.orValue(…)`, as Kubernetes or as Kyverno compiles it.
func IsDefaulted(part ast.Expr) bool {
	return Function(part) == "orValue" || Function(part) == library.LenientOrValue
}

func (x explainer) describe(part ast.Expr, value outcome) string {
	return x.quote(part) + " is " + show(value.Val) + x.why(part)
}

// why gives the reason for a variable that is null or empty, in brackets.
func (x explainer) why(part ast.Expr) string {
	if reason := x.run.input.Why[strings.Join(Path(part), ".")]; reason != "" {
		return " (" + reason + ")"
	}
	return ""
}

func (x explainer) presence(lookup Lookup, present bool) string {
	if present {
		return x.quote(lookup.In) + " has the key " + report.Code(lookup.Key)
	}
	return x.quote(lookup.In) + " has no key " + report.Code(lookup.Key) + x.why(lookup.In)
}
