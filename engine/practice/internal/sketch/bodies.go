package sketch

const defaultBody = "require-owner"

// A bare deny fails the old object too, and by default Kyverno lets such an update through.
const denyAll = "allowExistingViolations: false\ndeny: {}\n"

// body is what a rule does once it applies. No outcome depends on it, but its type sets the
// rule's default operations. Its name is the policy's name.
type body struct {
	rule, text string
	cel        string // the same check in a ValidatingPolicy
}

func bodyNamed(name string) body {
	switch name {
	case "require-owner":
		return requireLabel("owner")
	case "require-team":
		return requireLabel("team")
	case "require-cost-centre":
		return requireLabel("cost-centre")
	case "require-contact":
		return requireLabel("contact")
	case "require-probes":
		return validate("check-readiness", "Every container needs a readiness probe.", `pattern:
  spec:
    template:
      spec:
        containers:
        - readinessProbe: {periodSeconds: ">0"}
`)
	case "pin-images":
		return validate("no-latest-tag", "Pin the image to a version.", `pattern:
  spec:
    containers:
    - image: "!*:latest"
`)
	case "change-freeze":
		return validate("deny-request", "This is not allowed during the freeze.", denyAll)
	case "restrict-access":
		return validate("deny-request", "Ask the platform team to do this.", denyAll)
	case "add-label":
		return body{rule: "mark-managed", text: `mutate:
  patchStrategicMerge:
    metadata:
      labels: {managed: "true"}
`}
	case "add-quota":
		return body{rule: "create-quota", text: `generate:
  apiVersion: v1
  kind: ResourceQuota
  name: default-quota
  namespace: "{{ request.object.metadata.name }}"
  data:
    spec:
      hard: {pods: "20"}
`}
	}
	panic("sketch: no body is named " + name)
}

func requireLabel(label string) body {
	message := "Set the label " + label + "."
	required := validate("check-"+label, message, "pattern:\n  metadata:\n    labels: {"+label+": \"?*\"}\n")
	required.cel = "validations:\n" + item(`expression: "'`+label+`' in object.metadata.?labels.orValue({})"`+"\n"+line("message", message))
	return required
}

func validate(rule, message, check string) body {
	return body{rule: rule, text: "validate:\n" + indent("failureAction: Enforce\n"+line("message", message)+check)}
}
