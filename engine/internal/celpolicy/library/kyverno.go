package library

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"maps"
	"math"
	"regexp/syntax"
	"slices"
	"strings"
	"time"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/common/types/traits"

	"whymatch/engine/internal/base/x509"
)

// Kyverno returns the libraries that every one of Kyverno's CEL policy kinds has.
func Kyverno(namespaced bool) Library {
	return slices.Concat(Images(), encodings(), hashes(), clock(), lookups(namespaced),
		Library{function2("math.round", double, integer, double, func(n float64, places int64) (float64, error) {
			scale := math.Pow(10, float64(places))
			return math.Round(n*scale) / scale, nil
		})},
		alsoIn("random", "random", func(name string) cel.EnvOption { return function(name, text, text, sampleOf) }),
		alsoIn("random", "random", func(name string) cel.EnvOption {
			return global(name, cel.StringType, func(...ref.Val) ref.Val { return text.result(sampleOf("[0-9a-z]{8}")) })
		}),
		alsoIn("transform", "listObjToMap", func(name string) cel.EnvOption {
			return global(name, types.MapType, pairUp, types.ListType, types.ListType, cel.StringType, cel.StringType)
		}),
	)
}

// alsoIn declares a function twice: under its bare name, and with its library's name in front.
func alsoIn(library, name string, declare func(name string) cel.EnvOption) Library {
	return Library{declare(name), declare(library + "." + name)}
}

func hashes() (library Library) {
	for name, digest := range map[string]func([]byte) any{
		"md5":    func(b []byte) any { return md5.Sum(b) },
		"sha1":   func(b []byte) any { return sha1.Sum(b) },
		"sha256": func(b []byte) any { return sha256.Sum256(b) },
	} {
		library = append(library, alsoIn("hash", name, func(name string) cel.EnvOption {
			return function(name, text, text, func(s string) (string, error) { return fmt.Sprintf("%x", digest([]byte(s))), nil })
		})...)
	}
	return library
}

// nowVariable is what time.now() is rewritten to, so that the time is an input like any other.
const nowVariable = "@now"

func clock() Library {
	instant := sort[time.Time]{cel.TimestampType, func(t time.Time) ref.Val { return types.Timestamp{Time: t} }}
	return Library{
		cel.Variable(nowVariable, cel.TimestampType),
		cel.Macros(cel.ReceiverMacro("now", 0, func(build cel.MacroExprFactory, target ast.Expr, _ []ast.Expr) (ast.Expr, *cel.Error) {
			if target.AsIdent() != "time" {
				return nil, nil
			}
			return build.NewIdent(nowVariable), nil
		})),
		function2("time.truncate", instant, sort[time.Duration]{Type: cel.DurationType}, instant,
			func(t time.Time, unit time.Duration) (time.Time, error) { return t.Truncate(unit), nil }),
		function("time.toCron", instant, text, func(t time.Time) (string, error) {
			return fmt.Sprintf("%d %d %d %d %d", t.Minute(), t.Hour(), t.Day(), t.Month(), t.Weekday()), nil
		}),
	}
}

// sampleOf stands in for a random string with a fixed one, so that a scenario has one answer.
func sampleOf(pattern string) (string, error) {
	parsed, err := syntax.Parse(pattern, 0)
	if err != nil {
		return "", err
	}
	return ShortestMatch(parsed), nil
}

// ShortestMatch returns a short string that fits a pattern.
func ShortestMatch(pattern *syntax.Regexp) string {
	switch pattern.Op {
	case syntax.OpLiteral:
		return string(pattern.Rune)
	case syntax.OpCharClass:
		return string(pattern.Rune[:min(1, len(pattern.Rune))])
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpCapture, syntax.OpPlus, syntax.OpAlternate:
		return ShortestMatch(pattern.Sub[0])
	case syntax.OpRepeat:
		return strings.Repeat(ShortestMatch(pattern.Sub[0]), pattern.Min)
	case syntax.OpConcat:
		var parts strings.Builder
		for _, part := range pattern.Sub {
			parts.WriteString(ShortestMatch(part))
		}
		return parts.String()
	default:
		return ""
	}
}

// pairUp maps one field of each item in the first list to one field of its peer in the second.
func pairUp(args ...ref.Val) ref.Val {
	keys, values := Items(args[0]), Items(args[1])
	if len(keys) != len(values) {
		return types.NewErr("the two lists differ in length")
	}
	pairs := map[ref.Val]ref.Val{}
	for i := range keys {
		keyed, isMap := keys[i].(traits.Mapper)
		valued, isMapToo := values[i].(traits.Mapper)
		if !isMap || !isMapToo || keyed.Get(args[2]).Type() != types.StringType {
			return types.NewErr("item %d is not a map, or has no string to use as a key", i)
		}
		value, found := valued.Find(args[3])
		if !found {
			value = types.NullValue
		}
		pairs[keyed.Get(args[2])] = value
	}
	return types.NewRefValMap(types.DefaultTypeAdapter, pairs)
}

// ServiceAccountType is the type of what parseServiceAccount returns.
var ServiceAccountType = cel.ObjectType("user.ServiceAccount")

// Users returns Kyverno's function for the name of a ServiceAccount.
func Users() Library {
	return alsoIn("user", "parseServiceAccount", func(name string) cel.EnvOption {
		return global(name, ServiceAccountType, parseServiceAccount, cel.StringType)
	})
}

func parseServiceAccount(args ...ref.Val) ref.Val {
	account, prefixed := strings.CutPrefix(text.of(args[0]), "system:serviceaccount:")
	namespace, name, divided := strings.Cut(account, ":")
	if !prefixed || !divided {
		namespace, name = "", ""
	}
	fields := map[string]string{"Namespace": namespace, "Name": name}
	asJSON := map[string]string{"namespace": namespace, "name": name}
	maps.DeleteFunc(asJSON, func(_, value string) bool { return value == "" })
	return Record{Of: ServiceAccountType, Content: asJSON, Field: func(name string) (ref.Val, bool) {
		return types.String(fields[name]), fields[name] != ""
	}}
}

// Certificates returns Kyverno's x509.decode.
func Certificates() Library {
	return Library{function("x509.decode", text, anything, func(pem string) (any, error) {
		fields, err := x509.Decode(pem)
		if err != nil {
			return nil, fmt.Errorf("x509.decode %w", err)
		}
		// For a certificate, though not for a request, CEL gets fewer fields than JMESPath.
		if _, isCertificate := fields["Issuer"]; isCertificate {
			for _, name := range []string{"Subject", "SubjectKeyId", "SignatureAlgorithm", "Version", "URIs", "Policies"} {
				delete(fields, name)
			}
		}
		return fields, nil
	})}
}

// LenientOrValue is the function that Kyverno rewrites x.orValue(y) to.
const LenientOrValue = "@orValue"

// OrValue returns Kyverno's own orValue, which takes a plain value as well as an optional one. Its
// result has no static type. Kyverno: OrValueCompatEnvOptions in pkg/cel/compiler/env.go.
func OrValue() Library {
	return Library{
		cel.Macros(cel.ReceiverMacro("orValue", 1, func(build cel.MacroExprFactory, target ast.Expr, args []ast.Expr) (ast.Expr, *cel.Error) {
			return build.NewCall(LenientOrValue, target, args[0]), nil
		})),
		global(LenientOrValue, cel.DynType, func(args ...ref.Val) ref.Val {
			switch optional, ok := args[0].(*types.Optional); {
			case !ok:
				return args[0]
			case optional.HasValue():
				return optional.GetValue()
			}
			return args[1]
		}, cel.DynType, cel.DynType),
	}
}
