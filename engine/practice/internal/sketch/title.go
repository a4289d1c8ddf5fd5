package sketch

import (
	"strings"

	"whymatch/engine/report"
)

// Title says in one sentence everything about the request that a rule could select by.
func (r *Request) Title() string {
	t := r.target()
	title := r.requester(t) + " " + t.verb() + " the " + t.kind + " " + report.Code(t.name)
	if t.namespace != "" {
		title += " in " + report.Code(t.namespace)
	}
	details := []string{
		"API version", r.APIVersion, "labels", flow(&r.Labels), "labels before the update", flow(&r.OldLabels),
		"annotations", flow(&r.Annotations), "namespace labels", flow(&r.NamespaceLabels),
		"replicas", r.Replicas, "image", r.Image, "init container's image", r.InitImage, "CPU request", r.CPU, "type", r.Type,
	}
	if r.About != "" {
		return report.Sentence(title + facts(details...) + " " + r.About)
	}
	details = append(details,
		"Pod spec", flow(&r.Pod), "Pod spec before the update", flow(&r.OldPod),
		"content", flow(&r.Content), "content before the update", flow(&r.OldContent),
	)
	return report.Sentence(title + facts(details...))
}

func (r *Request) requester(t target) string {
	switch {
	case t.operation == scan:
		return "a background scan"
	case strings.Contains(r.By, "/"):
		return "the ServiceAccount " + report.Code(r.By) + r.rights()
	}
	return report.Code(r.user()) + r.rights()
}

func (r *Request) rights() string {
	return facts("groups", list(r.Groups), "roles", list(r.Roles), "cluster roles", list(r.ClusterRoles))
}

func (t target) verb() string {
	switch t.subresource {
	case "":
		return map[string]string{"CREATE": "creates", "UPDATE": "updates", "DELETE": "deletes", scan: "reads"}[t.operation]
	case "exec":
		return "runs `kubectl exec` on"
	case "portforward":
		return "runs `kubectl port-forward` on"
	case "scale":
		return "runs `kubectl scale` on"
	case "eviction":
		return "evicts"
	}
	return "updates the " + report.Code(t.subresource) + " of"
}

// facts takes names and values in turn, and brackets those that have a value.
func facts(namesAndValues ...string) string {
	var known []string
	for i := 0; i < len(namesAndValues); i += 2 {
		if value := namesAndValues[i+1]; value != "" {
			known = append(known, namesAndValues[i]+" `"+value+"`") // report.Code would shorten it
		}
	}
	if known == nil {
		return ""
	}
	return " (" + strings.Join(known, "; ") + ")"
}
