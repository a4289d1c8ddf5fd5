package admission

import (
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/input/request"
	"whymatch/engine/report"
)

// assumptions lists the defaults that the deciding checks read, each with how to give the real value.
func assumptions(r *request.Request, reads report.Facts) (notes []report.Note) {
	facts := reads & r.Assumed
	if r.Background {
		facts &^= report.FactRequester | report.FactGroups | report.FactRoles
	}
	if facts&report.FactRequester != 0 {
		facts &^= report.FactGroups
	}
	if r.Namespace != nil {
		facts &^= report.FactScope
	}
	for fact := report.Facts(1); facts != 0; fact <<= 1 {
		if facts&fact != 0 {
			facts &^= fact
			notes = append(notes, assumption(r, fact))
		}
	}
	return notes
}

func assumption(r *request.Request, fact report.Facts) report.Note {
	// A fix writes the assumed value into the request, where it can be changed.
	note := func(code, text, added string, edits []report.Edit) report.Note {
		return report.Note{Code: "assumed-" + code, Text: text, Fixes: report.Fixes("Add", added, edits)}
	}
	user := r.Username.Str()
	namespace := r.Namespace.Str()
	switch fact {
	case report.FactRequester:
		return note("requester", "The request names nobody, so it is taken to come from the user "+report.Code(user)+". Give the real one in `userInfo`.",
			"userInfo", r.SetRequester(user, r.Groups.Strings()))
	case report.FactGroups:
		return note("groups", "The requester's groups are taken to be "+report.Code(report.List(r.Groups.Strings()))+". Give the real ones in `userInfo.groups`; `kubectl auth whoami` prints yours.",
			"the groups", r.SetRequester(user, r.Groups.Strings()))
	case report.FactRoles:
		held := "no roles. List them"
		if r.Roles.Len()+r.ClusterRoles.Len() > 0 {
			held = "only the roles that every cluster binds. List others"
		}
		return note("roles", "The requester is taken to hold "+held+" in `roles` and `clusterRoles`, or paste the role bindings into the cluster text.",
			"clusterRoles", r.Set("clusterRoles", []string{}))
	case report.FactOperation:
		return note("operation", "The request has no `operation`, so it is taken to be a `CREATE`. A `kubectl apply` of an object that exists is an `UPDATE`.",
			"the operation", r.SetOperation(r.Operation.Str()))
	case report.FactNamespace:
		return note("namespace", "The object has no `metadata.namespace`, so it is taken to be in `default`. If you apply it with `-n`, write that namespace in.",
			"the namespace", r.SetNamespace(namespace))
	case report.FactNamespaceLabels:
		return note("namespace-labels", "The namespace "+report.Code(namespace)+" is taken to have no labels but its name. Give them in `namespaceLabels`, or paste the Namespace into the cluster text.",
			"namespaceLabels", r.Set("namespaceLabels", yamlnode.Object()))
	case report.FactDefaults:
		return note("defaults", "A field that decides is missing from the object. The API server may fill in a default for it, which whymatch does not know for a "+
			report.Code(r.Kind.Kind)+". `kubectl apply --dry-run=server -o yaml` prints the object with its defaults.", "", nil)
	case report.FactOldObject:
		return note("old-object", "The UPDATE has no `oldObject`, so it is taken to change nothing. Give the object as it was in `oldObject`.",
			"oldObject", r.Set("oldObject", r.WrittenSubject()))
	}
	return note("scope", "Nothing defines the kind "+report.Code(r.Resource.Kind)+" and the object has no namespace, so it is taken to be cluster-scoped. Give it a namespace, or paste its CustomResourceDefinition into the cluster text.", "", nil)
}
