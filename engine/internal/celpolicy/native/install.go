package native

import (
	"maps"
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/policy"
	"whymatch/engine/internal/rule"
	"whymatch/engine/report"
)

// Each has its heading in docs/native.md.
const (
	codeUnbound      = "no-binding"
	codeNoPolicy     = "binding-without-policy"
	codeNoParams     = "params-not-bound"
	codeNotGenerated = "native-not-generated"
	codeDiffers      = "native-differs"
)

func warning(code string, at report.Range, message string) report.Problem {
	problem := report.Warning(code, at, message)
	problem.Help = "native.md#" + code
	return problem
}

// Install gives each native policy of the text its bindings.
func Install(documents []*rule.Document) (in rule.Installation) {
	bindingsOf := map[[2]string][]*rule.Document{}
	names := map[string]bool{}
	for _, d := range documents {
		switch own := d.Compiled.(type) {
		case binding:
			key := [2]string{own.Kind, own.Spec.Get("policyName").Str()}
			bindingsOf[key] = append(bindingsOf[key], d)
		case *compiled:
			names[own.Name] = true
		}
	}
	for _, d := range documents {
		switch own := d.Compiled.(type) {
		case binding:
			if !d.Refused && !names[own.Spec.Get("policyName").Str()] {
				in.Problems = append(in.Problems, own.withoutPolicy(slices.Sorted(maps.Keys(names))))
			}
		case *compiled:
			p := bind(own, bindingsOf[[2]string{own.Kind + "Binding", own.Name}])
			if own.Kind == policy.NativeMutatingKind {
				in.Rules = append(in.Rules, &rule.Rule{Document: d, Definition: own.AsRule(policy.Mutate), Logic: mutating{p}})
				continue
			}
			in.Rules = append(in.Rules, &rule.Rule{Document: d, Definition: own.AsRule(policy.Validate), Logic: p})
			if !d.Refused {
				in.Problems = append(in.Problems, p.problems()...)
			}
		}
	}
	return in
}

func bind(own *compiled, bindings []*rule.Document) *installed {
	p := &installed{compiled: own}
	for _, d := range bindings {
		if d.Refused {
			p.refusedBinding = d
		} else {
			p.bindings = append(p.bindings, binding{d.Policy})
		}
	}
	return p
}

func (b binding) withoutPolicy(names []string) report.Problem {
	name := b.Spec.Get("policyName")
	problem := warning(codeNoPolicy, name.Range(), "No ValidatingAdmissionPolicy in this text is named "+report.Code(name.Str())+
		", so this binding does nothing here. A cluster takes it without a word.")
	if meant := spelling.Closest(name.Str(), names); meant != "" {
		return problem.WithFix("Write", report.Code(meant), edit.Replace(name, meant)...)
	}
	return problem
}

func (p *installed) problems() (problems []report.Problem) {
	if len(p.bindings) == 0 && p.refusedBinding == nil {
		problem := warning(codeUnbound, p.Node.Get("metadata", "name").Range(),
			"No ValidatingAdmissionPolicyBinding in this text names "+report.Code(p.Name)+". A cluster takes the policy, and never runs it without one.")
		problem.Fixes = p.bindingFixes()
		return []report.Problem{problem}
	}
	for _, b := range p.bindings {
		switch kind, ref := p.Spec.Get("paramKind"), b.Spec.Get("paramRef"); {
		case !kind.IsNull() && ref.IsNull():
			problems = append(problems, warning(codeNoParams, b.Spec.HeadRange(), "The policy has a `paramKind` and this binding has no `paramRef`, so `params` is null."))
		case kind.IsNull() && !ref.IsNull():
			problems = append(problems, warning(codeNoParams, ref.HeadRange(), "The policy has no `paramKind`, so this `paramRef` is not read."))
		}
	}
	return problems
}

// missingBinding is the simplest one that makes the policy block.
func (p *installed) missingBinding() string {
	var paramRef *yamlnode.Node
	if p.Spec.Has("paramKind") {
		paramRef = yamlnode.Object("name", p.Name, "parameterNotFoundAction", "Deny")
	}
	return yamlnode.YAML(policy.NewBinding(p.Name, yamlnode.From([]string{"Deny"}), paramRef))
}

// bindingFixes write that binding under the policy, unless the policy is in a list or may be in a stream of JSON.
func (p *installed) bindingFixes() []report.Fix {
	if p.Node.Parent() != nil || strings.HasPrefix(p.Node.Written(), "{") {
		return nil
	}
	end := p.Node.Range().End()
	line, _ := p.Node.Line(end.Line)
	end.Column = report.Width(strings.TrimSuffix(line, "\r")) + 1
	return report.Fixes("Add", "a binding that denies", []report.Edit{{Range: end.Start(), Text: "\n---\n" + p.missingBinding()}})
}
