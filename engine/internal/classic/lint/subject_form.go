package lint

import (
	"slices"
	"strings"

	"whymatch/engine/internal/base/edit"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

var subjectForm = Check{Code: "subject-form", Run: findSubjectForm}

// The start of a ServiceAccount's username, and of the group of a namespace's ServiceAccounts.
const (
	accountPrefix = "system:serviceaccount:"
	groupPrefix   = "system:serviceaccounts:"
)

func findSubjectForm(p *pass) {
	for _, filter := range p.written.filters() {
		for _, subject := range filter.Get("subjects").Items() {
			p.checkSubject(subject)
		}
	}
}

func (p *pass) checkSubject(subject *yamlnode.Node) {
	kind, name, namespace := subject.Get("kind"), subject.Get("name"), subject.Get("namespace")
	account, isAccount := strings.CutPrefix(name.Str(), accountPrefix)
	home, short, complete := strings.Cut(account, ":")
	switch is := kind.Str(); {
	case is == "User" && namespace.Str() != "" && !isAccount && !strings.ContainsAny(name.Str(), ":@"):
		p.Warn(kind.Range(), "A `User` is compared with the whole username and its `namespace` is ignored, so this never fits the ServiceAccount %s. Write `kind: ServiceAccount`.",
			report.Code(namespace.Str()+"/"+name.Str())).Fix("Write", "`kind: ServiceAccount`", edit.Replace(kind, "ServiceAccount"))
	case is == "User" && strings.HasPrefix(name.Str(), groupPrefix) && strings.Count(name.Str(), ":") == 3:
		user := accountPrefix + strings.TrimPrefix(name.Str(), groupPrefix)
		p.Warn(name.Range(), "A ServiceAccount's username has `serviceaccount` without an `s`, so this fits nobody. Write %s.", report.Code(user)).
			Fix("Write", report.Code(user), edit.Replace(name, user))
	case is == "User" && (members[name.Str()] != "" || strings.HasPrefix(name.Str(), groupPrefix)):
		p.Warn(kind.Range(), "%s is a group, so no user has that name. Write `kind: Group`.", report.Code(name.Str())).Fix("Write", "`kind: Group`", edit.Replace(kind, "Group"))
	case is == "Group" && isAccount && complete:
		p.Warn(kind.Range(), "%s is a username, so nobody is in such a group. Write `kind: User`.", report.Code(name.Str())).Fix("Write", "`kind: User`", edit.Replace(kind, "User"))
	case is == "Group" && isAccount:
		group := groupPrefix + home
		p.Warn(name.Range(), "The group of a namespace's ServiceAccounts is spelt with an `s`, so nobody is in this one. Write %s.", report.Code(group)).
			Fix("Write", report.Code(group), edit.Replace(name, group))
	case is == "ServiceAccount" && isAccount && complete && namespace != nil:
		p.Warn(name.Range(), "Kyverno puts %s and the namespace in front of a ServiceAccount's name, so this never fits. Write %s.", report.Code(accountPrefix), report.Code(short)).
			Fix("Write", "the name alone", slices.Concat(edit.Replace(name, short), edit.Replace(namespace, home)))
	}
}
