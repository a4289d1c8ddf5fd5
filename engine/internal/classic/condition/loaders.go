package condition

import (
	"cmp"
	"strings"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/internal/classic/jmespath"
	"whymatch/engine/report"
)

// loadVariable resolves `jmesPath`, `default` and `value`, each whether it is needed or not.
// Kyverno: pkg/engine/context/loaders/variable.go.
func (s *Scope) loadVariable(e *entry, step *report.Step) error {
	spec := e.node.Get("variable")
	path, err := s.substituteText(spec.Get("jmesPath"))
	if err != nil {
		return err
	}
	fallback, err := s.substitute(spec.Get("default"), asFloats(spec.Get("default").Value()))
	if err != nil {
		return err
	}
	value, err := s.substitute(spec.Get("value"), asFloats(spec.Get("value").Value()))
	if err != nil {
		return err
	}
	origin := spec.Get("value")
	source := ""
	if path != "" && spec.Has("value") {
		_, value, err = s.search(path, &value)
		origin = nil
	} else if path != "" {
		value, err = s.query(path, occurrence{node: spec.Get("jmesPath")})
		origin = s.originOf(path)
	}
	// A null that comes out of `value` is an error even with a default.
	if fallback != nil && (isOrdinary(err) || (err == nil && value == nil && !spec.Has("value"))) {
		value = fallback
		origin = spec.Get("default")
		source = ", its default"
		err = nil
	}
	if err == nil && value == nil {
		err = jmespath.Errorf(jmespath.Invalid, "the value comes to null, which Kyverno does not allow")
	}
	if err == nil {
		value, err = s.stored(value)
	}
	if err != nil {
		return err
	}
	s.root[e.name] = value
	s.setOrigin(e.name, origin)
	s.loaded(e, source, step)
	return nil
}

// originOf finds what a plain path was copied from.
func (s *Scope) originOf(text string) *yamlnode.Node {
	if expression, err := s.env.parse(strings.TrimSpace(text)); err == nil {
		if path, plain := expression.DefaultedPath(); plain {
			if node, rest := s.locate(path); node != nil && len(rest) == 0 {
				return node
			}
		}
	}
	return nil
}

// substituteText resolves a field that has to stay a string.
func (s *Scope) substituteText(node *yamlnode.Node) (string, error) {
	value, err := s.substitute(node, node.Str())
	text, isText := value.(string)
	if err == nil && !isText {
		err = jmespath.Errorf(jmespath.Invalid, "%s must be a string, and comes to %s", report.Code(node.Key().Str()), jmespath.Describe(value))
	}
	return text, err
}

// Kyverno: pkg/engine/context/loaders/configmap.go.
func (s *Scope) loadConfigMap(e *entry, step *report.Step) error {
	name, err := s.substituteText(e.node.Get("configMap", "name"))
	if err != nil {
		return err
	}
	namespace, err := s.substituteText(e.node.Get("configMap", "namespace"))
	if err != nil {
		return err
	}
	namespace = cmp.Or(namespace, s.rule.Namespace, "default")
	if s.rule.Namespace != "" && namespace != s.rule.Namespace {
		return jmespath.Errorf(jmespath.Invalid, "a Policy in %s may not read a ConfigMap in %s", report.Code(s.rule.Namespace), report.Code(namespace))
	}
	configMap := s.env.evaluation.Cluster.ConfigMap(namespace, name)
	fullName := report.Code(namespace + "/" + name)
	if configMap == nil {
		step.Want.At = e.node.Get("configMap", "name").Range().Or(step.Want.At)
		step.Notes = []report.Note{s.addConfigMap(namespace, name, step.Want.At)}
		return jmespath.Errorf(jmespath.Invalid, "the ConfigMap %s is not in the cluster", fullName)
	}
	s.budget.Allow(configMap.Size())
	value, err := s.stored(configMapValue(configMap, namespace))
	if err != nil {
		return err
	}
	s.root[e.name] = merged(s.root[e.name], value)
	s.setOrigin(e.name, configMap)
	step.Text = "the context entry " + report.Code(e.name) + " is the ConfigMap " + fullName
	step.Got = configMap.Get("metadata", "name").Located(name)
	return nil
}

// configMapValue has what Kubernetes' own type keeps: no empty fields in `metadata`, and only
// strings in `data`, labels and annotations.
func configMapValue(configMap *yamlnode.Node, namespace string) map[string]any {
	withoutNulls := func(n *yamlnode.Node) any {
		return mapScalars(n.Value(), func(v any) any { return cmp.Or[any](v, "") })
	}
	metadata := map[string]any{}
	for _, f := range configMap.Get("metadata").Fields() {
		if f.Value.Len() > 0 && (f.Name == "labels" || f.Name == "annotations") {
			metadata[f.Name] = withoutNulls(f.Value)
		} else if f.Value.Len() > 0 || f.Value.Str() != "" || f.Value.Kind() == yamlnode.Number && f.Value.Value() != int64(0) {
			metadata[f.Name] = f.Value.Value()
		}
	}
	metadata["namespace"] = namespace
	value := map[string]any{"data": nil, "metadata": metadata}
	if data := configMap.Get("data"); data.Kind() == yamlnode.Map {
		value["data"] = withoutNulls(data)
	}
	return value
}
