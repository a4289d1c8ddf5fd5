package suite

import (
	"maps"
	"slices"
	"strings"

	"whymatch/engine/internal/base/spelling"
	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

// shape is what the CLI's strict decoder takes at one place. A nil shape takes anything.
// Kyverno: cmd/cli/kubectl-kyverno/apis/v1alpha1.
type shape struct {
	kind yamlnode.Kind
	// fields are those of a map that has fixed ones. Any other map, and a list, holds items.
	fields fields
	item   *shape
}

type fields map[string]*shape

func record(known fields) *shape { return &shape{kind: yamlnode.Map, fields: known} }

func listOf(item *shape) *shape { return &shape{kind: yamlnode.List, item: item} }

func mapOf(item *shape) *shape { return &shape{kind: yamlnode.Map, item: item} }

func fileOf(known fields) *shape {
	all := fields{"apiVersion": text, "kind": text, "metadata": anyMap}
	maps.Copy(all, known)
	return record(all)
}

var (
	text   = &shape{kind: yamlnode.String}
	truth  = &shape{kind: yamlnode.Bool}
	texts  = listOf(text)
	anyMap = mapOf(nil)

	valuesFields = fields{
		"globalValues": anyMap,
		"policies": listOf(record(fields{
			"name":      text,
			"resources": listOf(record(fields{"name": text, "values": anyMap})),
			"rules":     listOf(record(fields{"name": text, "values": anyMap, "foreachValues": mapOf(listOf(nil))})),
		})),
		"namespaceSelector": listOf(record(fields{"name": text, "labels": mapOf(text)})),
		"namespaces":        listOf(fileOf(fields{"spec": anyMap, "status": anyMap})),
		"subresources":      listOf(record(fields{"subresource": anyMap, "parentResource": anyMap})),
	}
	valuesShape   = fileOf(valuesFields)
	userInfoShape = fileOf(fields{
		"roles": texts, "clusterRoles": texts, "dryRun": truth, "synchronize": truth,
		"userInfo": record(fields{"username": text, "uid": text, "groups": texts, "extra": mapOf(texts)}),
	})
	contextShape         = fileOf(fields{"spec": record(fields{"resources": listOf(anyMap), "images": listOf(anyMap)})})
	clusterResourceShape = fileOf(fields{"spec": record(fields{"crds": texts, "resources": listOf(anyMap)})})

	expectationShape = record(fields{
		"policy": text, "rule": text, "result": text, "kind": text, "operation": text, "resources": texts,
		"resourceSpecs": listOf(record(fields{
			"group": text, "version": text, "kind": text, "namespace": text, "subresource": text, "name": text,
		})),
		"patchedResources": text, "generatedResource": text, "generatedResources": texts, "cloneSourceResource": text,
		"failOnMissingResources": truth, "isValidatingAdmissionPolicy": truth, "isMutatingAdmissionPolicy": truth,
		"isValidatingPolicy": truth, "isDeletingPolicy": truth, "isImageValidatingPolicy": truth,
		"isGeneratingPolicy": truth, "isMutatingPolicy": truth,
	})
	testShape = fileOf(fields{
		"name": text, "policies": texts, "resources": texts, "targetResources": texts, "paramResources": texts,
		"exceptions": texts, "clusterResources": texts, "variables": text, "userinfo": text, "context": text,
		"jsonPayload": text, "jsonPayloads": texts, "httpPayloads": texts, "envoyPayloads": texts,
		"values": record(valuesFields), "results": listOf(expectationShape),
		"apiCallResponses": listOf(record(fields{
			"url": text, "urlPath": text, "method": text,
			"response": record(fields{"statusCode": {kind: yamlnode.Number}, "body": nil}),
		})),
		"globalContextEntries": listOf(record(fields{
			"name": text, "data": anyMap, "resources": listOf(anyMap), "resourceFiles": texts, "fieldPath": text,
			"projections": listOf(record(fields{"name": text, "path": text})),
		})),
	})
)

// successors are the fields that have replaced those of older manifests.
var successors = map[string]string{"resource": "resources", "status": "result", "patchedResource": "patchedResources"}

// decode returns a value as the CLI reads it: a key's letter case does not count, and a number or a
// boolean can stand for a string.
func (r *reader) decode(in document, n *yamlnode.Node, wanted *shape) *yamlnode.Node {
	switch kind := n.Kind(); {
	case wanted == nil || n.IsNull():
		return n
	case wanted == text && (kind == yamlnode.Number || kind == yamlnode.Bool):
		return n.Derive(yamlnode.JSON(n))
	case kind != wanted.kind:
		r.fail(codeInvalid, in.placeOf(n), "`kyverno test` takes "+wanted.kind.String()+" here, and this is "+kind.String()+".")
		return nil
	case kind == yamlnode.List:
		return n.MapItems(func(item *yamlnode.Node) *yamlnode.Node {
			if decoded := r.decode(in, item, wanted.item); decoded != nil {
				return decoded
			}
			return item
		})
	case kind == yamlnode.Map:
		return r.decodeFields(in, n, wanted)
	}
	return n
}

func (r *reader) decodeFields(in document, n *yamlnode.Node, wanted *shape) *yamlnode.Node {
	decoded := slices.Clone(n.Fields())
	for i, field := range decoded {
		inner := wanted.item
		if wanted.fields != nil {
			decoded[i].Name = r.knownName(in, field, wanted.fields)
			inner = wanted.fields[decoded[i].Name]
		}
		decoded[i].Value = r.decode(in, field.Value, inner)
	}
	return n.WithFields(decoded)
}

func (r *reader) knownName(in document, field yamlnode.Field, known fields) string {
	if _, isKnown := known[field.Name]; isKnown {
		return field.Name
	}
	names := slices.Sorted(maps.Keys(known))
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, field.Name) }); i >= 0 {
		return names[i]
	}
	message := "`kyverno test` v1.19.1 has no field " + report.Code(field.Name) + " here, and refuses the file."
	if successor := successors[field.Name]; slices.Contains(names, successor) {
		message += " It has been replaced by " + report.Code(successor) + "."
	} else if meant := spelling.Closest(field.Name, names); meant != "" {
		message += " Did you mean " + report.Code(meant) + "?"
	}
	r.fail(codeInvalid, in.placeOf(field.Value), message)
	return field.Name
}
