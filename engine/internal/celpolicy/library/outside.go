package library

import (
	"slices"
	"strings"
	"time"

	"whymatch/engine/internal/base/collect"
	"whymatch/engine/internal/base/kube"
	"whymatch/engine/internal/input/cluster"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
)

// Need is the error of a function that reads a cluster or a network. It names what was wanted.
type Need string

func (n Need) Error() string { return "needs " + string(n) }

// Outside stands for everything beyond the request, during one evaluation.
type Outside struct {
	Now time.Time
	// State is the request that is judged, and By the controller that looks objects up for it. State can be nil.
	State *rule.State
	By    cluster.Controller
	// Generate writes the objects of a generator.Apply. Only a GeneratingPolicy's body has it.
	Generate func(namespace string, objects []any) error
	// SeesTargets is set once Kyverno's CLI has added a test's targets to its Context.
	SeesTargets bool
	// Asked is the last thing that was wanted of a cluster or a network. CEL can carry on past an
	// error, so the result alone does not tell.
	Asked Need

	// found has the answer to each lookup so far, and unread the steps of those that TakeLookups has not returned.
	found  map[rule.Lookup]rule.Found
	unread []report.Step
	// written has what Generate has put into the cluster so far.
	written map[kube.GVK]rule.Stock
}

// Beyond returns what lies outside a request.
func Beyond(s *rule.State) Outside {
	return Outside{Now: s.Now, State: s, By: s.Reader()}
}

var (
	resources     = cel.OpaqueType("resource.Context")
	globalContext = cel.OpaqueType("globalcontext.Context")
	registries    = cel.OpaqueType("imagedata.Context")
	web           = cel.OpaqueType("http.Context")
	generator     = cel.OpaqueType("generator.Context")

	authorizer    = cel.ObjectType("kubernetes.authorization.Authorizer")
	resourceCheck = cel.ObjectType("kubernetes.authorization.ResourceCheck")

	handles = map[string]*cel.Type{
		"resource": resources, "globalContext": globalContext, "image": registries, "http": web, "generator": generator,
		"authorizer": authorizer, "authorizer.requestResource": resourceCheck, "json": jsonCodec, "yaml": yamlCodec,
	}
)

// Variable returns the value of a variable that a library declares.
func (o *Outside) Variable(name string) (ref.Val, bool) {
	if name == nowVariable {
		return types.Timestamp{Time: o.Now}, true
	}
	celType, ok := handles[name]
	return o.handle(celType), ok
}

func (o *Outside) handle(celType *cel.Type) ref.Val {
	return opaque[*Outside]{celType, o, same[*Outside]}
}

func outsideOf(handle ref.Val) *Outside { return sort[*Outside]{}.of(handle) }

func needing(what Need) binding {
	return func(args ...ref.Val) ref.Val {
		if o, ok := args[0].Value().(*Outside); ok {
			o.Asked = what
		}
		return types.WrapErr(what)
	}
}

// leadingTo is the body of a call that only builds up a later one.
func leadingTo(next *cel.Type) binding {
	return func(args ...ref.Val) ref.Val { return outsideOf(args[0]).handle(next) }
}

// eitherCase declares a method that Kyverno has as both Name and name, once for each list of parameters.
func eitherCase(receiver *cel.Type, name string, result *cel.Type, body binding, signatures ...[]*cel.Type) (library Library) {
	for _, spelling := range []string{name, strings.ToLower(name[:1]) + name[1:]} {
		for _, params := range signatures {
			library = append(library, member(spelling, result, body, slices.Concat([]*cel.Type{receiver}, params)...))
		}
	}
	return library
}

func takes(params ...*cel.Type) []*cel.Type { return params }

var (
	anyObject = cel.MapType(cel.StringType, cel.AnyType)
	stringMap = cel.MapType(cel.StringType, cel.StringType)
)

// In a namespaced policy the functions take no namespace: they use the policy's own.
func namespaceParam(namespaced bool) []*cel.Type {
	if namespaced {
		return nil
	}
	return takes(cel.StringType)
}

func lookups(namespaced bool) Library {
	s := cel.StringType
	call := func(method string) binding { return mocked("an HTTP call", "request failed", httpCall(method)) }
	return slices.Concat(
		variables("resource", "globalContext", "image", "http"),
		resourceFunctions(namespaced),
		eitherCase(globalContext, "Get", cel.DynType, mocked("a global context entry", "failed to get global reference", globalEntry), takes(s), takes(s, s)),
		eitherCase(registries, "GetMetadata", cel.DynType, mocked("an image's data from its registry", "failed to get image data", imageData), takes(s)),
		eitherCase(web, "Get", cel.AnyType, call("GET"), takes(s), takes(s, stringMap)),
		eitherCase(web, "Post", cel.AnyType, call("POST"), takes(s, cel.AnyType), takes(s, cel.AnyType, stringMap)),
		eitherCase(web, "Client", web, leadingTo(web), takes(s)),
	)
}

func variables(names ...string) Library {
	return collect.Map(names, func(name string) cel.EnvOption { return cel.Variable(name, handles[name]) })
}

// Signatures returns what an ImageValidatingPolicy checks images with.
func Signatures() Library {
	s := cel.StringType
	attestors := cel.ListType(cel.DynType)
	fetch := needing("an image's data from its registry")
	return Library{
		global("verifyImageSignatures", cel.IntType, fetch, s, attestors),
		global("verifyAttestationSignatures", cel.IntType, fetch, s, s, attestors),
		global("getImageData", cel.DynType, fetch, s),
		global("extractPayload", cel.DynType, fetch, s, s),
	}
}

// AuthorizerVariables returns the variables from which an authorization check starts.
func AuthorizerVariables() Library { return variables("authorizer", "authorizer.requestResource") }

// NeedAuthorization is what an authorization check asks for. Its decision is a denial, not an error.
const NeedAuthorization Need = "an authorization check that only a cluster can make"

// Authorization returns the functions of Kubernetes' authorizer.
func Authorization() Library {
	s := cel.StringType
	pathCheck := cel.ObjectType("kubernetes.authorization.PathCheck")
	groupCheck := cel.ObjectType("kubernetes.authorization.GroupCheck")
	decision := sort[*Outside]{Type: cel.ObjectType("kubernetes.authorization.Decision")}
	check := func(args ...ref.Val) ref.Val {
		decision.of(args[0]).Asked = NeedAuthorization
		return leadingTo(decision.Type)(args...)
	}
	library := Library{
		member("serviceAccount", authorizer, leadingTo(authorizer), authorizer, s, s),
		member("path", pathCheck, leadingTo(pathCheck), authorizer, s),
		member("group", groupCheck, leadingTo(groupCheck), authorizer, s),
		member("resource", resourceCheck, leadingTo(resourceCheck), groupCheck, s),
		member("check", decision.Type, check, pathCheck, s),
		member("check", decision.Type, check, resourceCheck, s),
		method("allowed", decision, truth, func(*Outside) bool { return false }),
		method("errored", decision, truth, func(*Outside) bool { return true }),
		method("reason", decision, text, func(*Outside) string { return "" }),
		method("error", decision, text, func(*Outside) string { return NeedAuthorization.Error() }),
	}
	for _, name := range []string{"subresource", "namespace", "name", "fieldSelector", "labelSelector"} {
		library = append(library, member(name, resourceCheck, leadingTo(resourceCheck), resourceCheck, s))
	}
	return library
}
