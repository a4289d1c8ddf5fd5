package expression

import (
	"slices"
	"strings"
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
)

// keptUnits bounds each environment's memory of what it has compiled. Typing changes one
// expression of a document, and the others are found here. Kyverno's whole policy library fits.
const keptUnits = 2048

// environment is a dialect made ready. Making one takes milliseconds, so engines share them.
type environment struct {
	sync.Mutex
	dialect  Dialect
	cel      *cel.Env
	provider *typeProvider
	units    map[unitKey]*unit
}

type unitKey struct{ text, variables string }

var environments sync.Map

func environmentFor(d Dialect) *environment {
	prepare, _ := environments.LoadOrStore(d, sync.OnceValue(func() *environment {
		e := &environment{dialect: d, units: map[unitKey]*unit{}}
		withTypes := func(env *cel.Env) (*cel.Env, error) {
			e.provider = newTypeProvider(d, env.CELTypeProvider())
			return cel.CustomTypeProvider(e.provider)(env)
		}
		var err error
		e.cel, err = cel.NewEnv(append(d.options(), withTypes)...)
		if err != nil {
			panic(err) // the declarations are fixed, and a test prepares every dialect
		}
		return e
	}))
	return prepare.(func() *environment)()
}

// unit is a compiled text. It knows nothing of where the text is written.
type unit struct {
	environment *environment
	tree        *ast.AST // checked, or only parsed if the check failed, or nil
	faults      []fault
	complaint   string // cel-go's own words for the faults
	tokens      func() tokens
	programs    map[int64]cel.Program // for the whole and for each part that was explained
}

func (e *environment) compile(text string, variables fields, signature string) *unit {
	key := unitKey{text: text}
	if strings.Contains(text, "variables") {
		key.variables = signature
	}
	e.Lock()
	defer e.Unlock()
	if u := e.units[key]; u != nil {
		return u
	}
	if len(e.units) == keptUnits {
		clear(e.units)
	}
	u := &unit{environment: e, tokens: sync.OnceValue(func() tokens { return tokenize(text) })}
	e.units[key] = u
	e.provider.declared[variablesType.TypeName()] = variables
	u.build(text)
	return u
}

func (u *unit) build(text string) {
	env := u.environment.cel
	parsed, issues := env.Parse(text)
	if len(issues.Errors()) > 0 {
		u.faults = []fault{u.syntaxFault(text, issues.Errors()[0])}
		u.complaint = issues.String()
		return
	}
	u.tree = parsed.NativeRep()
	checked, issues := env.Check(parsed)
	u.faults = u.typeFaults(issues.Errors())
	if u.faults != nil {
		u.complaint = issues.String()
		return
	}
	u.tree = checked.NativeRep()
	// Most expressions are in a policy's body and never run, so this program is not kept.
	if _, err := u.plan(u.tree.Expr()); err != nil {
		u.faults = []fault{{span: Span{0, len(text)}, clause: "it has a constant that cannot be worked out: " + quoteMessage(err.Error())}}
		u.complaint = err.Error()
	}
}

func (u *unit) plan(part ast.Expr, options ...cel.ProgramOption) (cel.Program, error) {
	tree := ast.NewCheckedAST(ast.NewAST(part, u.tree.SourceInfo()), u.tree.TypeMap(), u.tree.ReferenceMap())
	return u.environment.cel.PlanProgram(tree, append(options, u.environment.dialect.programOptions()...)...)
}

func (u *unit) program(part ast.Expr) (program cel.Program, err error) {
	u.environment.Lock()
	defer u.environment.Unlock()
	if u.programs == nil {
		u.programs = map[int64]cel.Program{}
	}
	if u.programs[part.ID()] == nil {
		u.programs[part.ID()], err = u.plan(part, cel.CustomDecoratorV2(placeTolls(part).decorate))
	}
	return u.programs[part.ID()], err
}

// Scope is a dialect together with the variables that have been defined so far.
type Scope struct {
	Dialect
	variables map[string]*Expression
	types     fields
	signature string
}

// Define compiles a variable, and lets later expressions read it.
func (s *Scope) Define(name string, source Source) *Expression {
	e := s.Compile(source)
	if s.variables == nil {
		s.variables = map[string]*Expression{}
		s.types = fields{}
	}
	s.variables[name] = e
	s.types[name] = e.Type()
	if s.composes() {
		s.types[name] = composedType(e.Type())
	}
	s.signature += name + " " + s.types[name].String() + ";"
	return e
}

// composedType keeps of a type what JSON and the time functions can give.
// Kubernetes: convertCelTypeToDeclType in pkg/admission/plugin/cel/composition.go.
func composedType(t *cel.Type) *cel.Type {
	switch t.Kind() {
	case types.ListKind:
		return cel.ListType(composedType(t.Parameters()[0]))
	case types.MapKind:
		return cel.MapType(composedType(t.Parameters()[0]), composedType(t.Parameters()[1]))
	case types.OpaqueKind, types.StructKind, types.TypeKind:
		return cel.DynType
	default:
		return t
	}
}

// CompileMessage compiles a messageExpression, for which Kubernetes declares no `authorizer`.
func (s *Scope) CompileMessage(source Source) *Expression {
	scope := *s
	scope.noAuthorizer = s.composes() && strings.Contains(source.Text, "authorizer") // each dialect takes time to prepare
	return scope.Compile(source, cel.StringType)
}

// Compile compiles an expression. If any types are wanted, it must have exactly one of them.
func (s *Scope) Compile(source Source, wanted ...*cel.Type) *Expression {
	e := &Expression{Source: source, unit: environmentFor(s.Dialect).compile(source.Text, s.types, s.signature), scope: s}
	e.faults = e.unit.faults
	if e.faults == nil && wanted != nil && !slices.ContainsFunc(wanted, e.Type().IsExactType) {
		e.faults = []fault{e.resultFault(wanted)}
	}
	return e
}
