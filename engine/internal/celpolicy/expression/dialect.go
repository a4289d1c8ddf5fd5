// Package expression compiles CEL as Kubernetes and Kyverno do, runs it, and explains the result
// part by part.
package expression

import (
	"slices"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/ext"

	"whymatch/engine/internal/celpolicy/library"
)

// Host is a place where an expression is compiled. Each has its own functions and variables.
type Host uint8

// The hosts.
const (
	APIServer      Host = iota // a webhook's matchConditions
	WebhookCheck               // Kyverno's own reading of a ClusterPolicy's webhook matchConditions
	Rule                       // celPreconditions and validate.cel in a ClusterPolicy
	Native                     // a ValidatingAdmissionPolicy
	Exception                  // a PolicyException, when it is installed
	ImageReference             // matchImageReferences
	Validating
	Mutating
	Generating
	ImageValidating
)

// Dialect is all that decides whether an expression compiles, but for the policy's variables.
type Dialect struct {
	Host       Host
	Namespaced bool // a namespaced CEL policy
	Params     bool // a Rule with paramKind and paramRef, or a Native policy with paramKind
	JSON       bool // an ImageValidating policy for JSON payloads, which has no request
	Patches    bool // a MutatingAdmissionPolicy, which Kyverno's CLI compiles as a Rule

	noAuthorizer bool // a messageExpression of a Rule or a Native policy
}

// deepestNesting is cel-go's own default, so what is past it is refused by Kyverno too.
const deepestNesting = 250

func (d Dialect) options() library.Library {
	common := slices.Concat(library.Library{
		cel.ParserRecursionLimit(deepestNesting), cel.CrossTypeNumericComparisons(true), cel.OptionalTypes(),
		ext.Strings(ext.StringsVersion(2)), ext.Sets(),
	}, library.Kubernetes())
	if d.Host != Native { // Kubernetes 1.34 takes a new policy only if 1.33 could run it
		common = append(common, ext.Lists(ext.ListsVersion(3)))
	}
	return slices.Concat(common, d.functions(), d.variables())
}

func (d Dialect) functions() library.Library {
	apiServer := append(library.Authorization(), ext.TwoVarComprehensions(), cel.ExtendedValidations())
	kyverno := library.Library{ext.Bindings(), ext.Encoders(), ext.Math(), ext.Protos(), ext.Regex(ext.RegexVersion(1))}
	policy := slices.Concat(kyverno, library.Kyverno(d.Namespaced))
	switch d.Host {
	case WebhookCheck, Rule:
		if d.Patches {
			apiServer = append(apiServer, library.JSONPatch()...)
		}
		return slices.Concat(apiServer, library.OrValue())
	case ImageReference:
		return slices.Concat(kyverno, library.Images(), library.Library{cel.HomogeneousAggregateLiterals()})
	case Validating:
		return slices.Concat(apiServer, policy, library.OrValue(), library.Certificates(), library.Users())
	case Mutating:
		return slices.Concat(apiServer, policy, library.OrValue(), library.Certificates(), library.Users(), library.JSONPatch())
	case Generating: // the only kind that is not built on the API server's environment
		return slices.Concat(policy, library.OrValue(), library.Certificates(), library.Generator(d.Namespaced))
	case ImageValidating:
		return slices.Concat(apiServer, policy, library.Users(), library.Signatures())
	default:
		return apiServer
	}
}

func (d Dialect) variables() library.Library {
	request := library.Library{
		cel.Variable("object", cel.DynType), cel.Variable("oldObject", cel.DynType),
		cel.Variable("request", requestType), cel.Variable("namespaceObject", namespaceType),
	}
	variables := cel.Variable("variables", variablesType)
	switch d.Host {
	case APIServer:
		return append(request, library.AuthorizerVariables()...)
	case WebhookCheck:
		return append(request, variables)
	case Rule, Native:
		if d.Params {
			request = append(request, cel.Variable("params", cel.DynType))
		}
		if d.noAuthorizer {
			return append(request, variables)
		}
		return append(append(request, variables), library.AuthorizerVariables()...)
	case Exception:
		return request
	case ImageReference:
		return library.Library{cel.Variable("ref", cel.StringType)}
	case ImageValidating:
		request = append(request, variables)
		if d.JSON {
			request = request[:1]
		}
		return append(request,
			cel.Variable("images", cel.MapType(cel.StringType, texts)),
			cel.Variable("attestors", cel.MapType(cel.StringType, cel.DynType)),
			cel.Variable("attestations", textMap))
	default:
		return append(request, variables, cel.Variable("exceptions", exceptionsType))
	}
}

// isKubernetes reports whether the host builds on the API server's environment, which has a cost limit.
func (d Dialect) isKubernetes() bool { return d.Host != Generating && d.Host != ImageReference }

// sharesBudget reports whether Kubernetes' own matcher runs the conditions, on one budget for their list.
func (d Dialect) sharesBudget() bool {
	return d.Host == APIServer || d.Host == WebhookCheck || d.composes()
}

// composes reports whether Kubernetes' own compiler takes the variables.
func (d Dialect) composes() bool { return d.Host == Rule || d.Host == Native }

func (d Dialect) programOptions() []cel.ProgramOption {
	options := []cel.ProgramOption{library.CompilePatterns()}
	if d.isKubernetes() {
		// This works out constants early, so that int('x') is refused instead of failing later.
		options = append(options, cel.EvalOptions(cel.OptOptimize))
	}
	return options
}
