package suite

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"whymatch/engine/internal/base/kubetype"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/report"
)

const (
	kindException = "PolicyException"
	// deepestFolder ends a walk that links lead in a circle.
	deepestFolder = 32
)

// readPolicies follows Load in cmd/cli/kubectl-kyverno/policy/load.go.
func (t *test) readPolicies() (policies []document) {
	for _, named := range t.named("policies") {
		for _, d := range t.policiesAt(t.path(named), t.placeOf(named), 0) {
			if t.isPolicy(d) {
				policies = append(policies, d)
			}
		}
	}
	return policies
}

func (t *test) policiesAt(file string, namedAt Place, depth int) (found []document) {
	names, isFolder, err := t.files.List(file)
	switch name := path.Base(file); {
	case err != nil:
		t.fail(codeUnreadable, namedAt, unreadable(file, err))
	case depth > deepestFolder:
		t.fail(codeUnreadable, namedAt, report.Code(file)+" is more than "+strconv.Itoa(deepestFolder)+" folders deep.")
	case strings.HasPrefix(name, "."), !isFolder && !isYAML(file):
		if depth == 0 {
			t.warn(namedAt, "`kyverno test` passes over "+report.Code(file)+": it takes policies from `.yaml` and `.yml` files, and from nothing whose name starts with a dot.")
		}
	case !isFolder:
		return t.documents(file, namedAt)
	default:
		for _, name := range names {
			if !t.hasFailed() {
				found = append(found, t.policiesAt(file+"/"+name, namedAt, depth+1)...)
			}
		}
	}
	return found
}

func (t *test) isPolicy(d document) bool {
	kind := d.gvk()
	switch p, _, _ := policy.Read(d.node); {
	case kind.Kind == kindException:
		t.warn(d.place(), "`kyverno test` passes over an exception among the `policies`. Name its file under `exceptions`.")
	case policy.IsUnjudged(kind.Kind), p != nil && !p.IsFragment:
		return true
	case kubetype.Of(kind).IsKnown():
		t.fail(codeInvalid, d.place(), "A "+report.Code(kind.Kind)+" is no policy, and `kyverno test` refuses it among the `policies`.")
	default:
		t.warn(d.place(), "This is no policy, so `kyverno test` passes over it.")
	}
	return false
}

// whatIsNotRun names a policy that judges no admission request. It is empty for all others.
func (d document) whatIsNotRun() string {
	switch mode := d.node.Get("spec", "evaluation", "mode").Str(); {
	case policy.IsUnjudged(d.kind()) && !policy.IsOnlyInCLI(d.kind()):
		return "a " + d.kind()
	case mode != "" && mode != "Kubernetes":
		return "a policy with " + report.Code("mode: "+mode)
	}
	return ""
}

func (t *test) readExceptions(policies []document) (exceptions []document) {
	hasNative := slices.ContainsFunc(policies, func(d document) bool { return d.kind() == policy.NativeKind })
	for _, named := range t.node.Get("exceptions").Items() {
		for _, d := range t.read(named) {
			switch {
			case d.kind() != kindException:
				t.fail(codeInvalid, d.place(), "This is no PolicyException, and `kyverno test` takes nothing else under `exceptions`.")
			case hasNative && !policy.NewException(d.node).IsCEL:
				t.fail(codeInvalid, t.placeOf(named), "`kyverno test` refuses exceptions in a test that has a ValidatingAdmissionPolicy.")
			default:
				exceptions = append(exceptions, d)
			}
		}
	}
	return exceptions
}
