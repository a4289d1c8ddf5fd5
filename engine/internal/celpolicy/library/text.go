package library

import (
	"regexp"
	"strings"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"
	"github.com/google/cel-go/common/types/ref"
	"github.com/google/cel-go/interpreter"
)

type search func(pattern *regexp.Regexp, args []ref.Val) ref.Val

func find(pattern *regexp.Regexp, args []ref.Val) ref.Val {
	return types.String(pattern.FindString(text.of(args[0])))
}

func findAll(pattern *regexp.Regexp, args []ref.Val) ref.Val {
	return anything.wrap(pattern.FindAllString(text.of(args[0]), countAt(args, 2)))
}

// countAt reads an optional last argument that says how many times to do something.
func countAt(args []ref.Val, position int) int {
	if position < len(args) {
		return int(integer.of(args[position]))
	}
	return -1
}

func searches() Library {
	compiling := func(run search) binding {
		return func(args ...ref.Val) ref.Val {
			pattern, err := regexp.Compile(text.of(args[1]))
			if err != nil {
				return types.WrapErr(err)
			}
			return run(pattern, args)
		}
	}
	return Library{
		member("find", cel.StringType, compiling(find), cel.StringType, cel.StringType),
		member("findAll", texts, compiling(findAll), cel.StringType, cel.StringType),
		member("findAll", texts, compiling(findAll), cel.StringType, cel.StringType, cel.IntType),
	}
}

// CompilePatterns compiles the literal patterns of find and findAll together with the program. That
// is why a bad one keeps a policy from being installed.
func CompilePatterns() cel.ProgramOption {
	early := func(name string, run search) *interpreter.RegexOptimization {
		factory := func(call interpreter.InterpretableCall, written string) (interpreter.InterpretableCall, error) {
			pattern, err := regexp.Compile(written)
			if err != nil {
				return nil, err
			}
			return interpreter.NewCall(call.ID(), name, call.OverloadID(), call.Args(), func(args ...ref.Val) ref.Val {
				if args[0].Type() != types.StringType || len(args) > 2 && args[2].Type() != types.IntType {
					return types.NoSuchOverloadErr()
				}
				return run(pattern, args)
			}), nil
		}
		return &interpreter.RegexOptimization{Function: name, RegexIndex: 1, Factory: factory}
	}
	return cel.OptimizeRegex(early("find", find), early("findAll", findAll))
}

// JSONPatch returns the function that a MutatingPolicy has for writing a key into a patch's path.
func JSONPatch() Library {
	escapes := strings.NewReplacer("~", "~0", "/", "~1")
	return Library{function("jsonpatch.escapeKey", text, text, func(key string) (string, error) { return escapes.Replace(key), nil })}
}
