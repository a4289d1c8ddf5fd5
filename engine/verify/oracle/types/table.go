package main

import (
	"go/ast"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// leaves are the types that the table does not open: Go's own, and those that write their own JSON.
var leaves = map[string]string{
	"string": "string", "bool": "bool", "int32": "int", "int64": "int", "float64": "float",
	"Quantity": "quantity", "IntOrString": "intOrString", "Time": "time", "MicroTime": "time",
	"RawExtension": "any", "FieldsV1": "any", "JSON": "any",
	"JSONSchemaPropsOrArray": "any", "JSONSchemaPropsOrBool": "any", "JSONSchemaPropsOrStringArray": "any",
}

// table holds the text of each struct, by its title.
type table struct {
	packages packages
	entries  map[string]string
}

func (t table) addStruct(d declaration) {
	if _, isKnown := t.entries[d.title()]; isKnown {
		return
	}
	t.entries[d.title()] = "" // a type may hold itself
	heading := d.title()
	if slices.Contains(markers(d.doc, "structType"), "atomic") {
		heading += " atomic"
	}
	t.entries[d.title()] = heading + "\n" + t.fields(d)
}

func (t table) fields(d declaration) string {
	body, isStruct := d.Type.(*ast.StructType)
	if !isStruct {
		return t.fields(t.packages.resolve(d.Type, d))
	}
	var lines strings.Builder
	for _, field := range body.Fields.List {
		tag := reflect.StructTag(strings.Trim(field.Tag.Value, "`"))
		name, _, _ := strings.Cut(tag.Get("json"), ",")
		if name == "" {
			lines.WriteString(t.fields(t.packages.resolve(field.Type, d)))
			continue
		}
		spelling := t.spell(field.Type, d)
		words := slices.Concat([]string{name, spelling}, presence(spelling, tag), merging(field.Doc, tag))
		lines.WriteString("\t" + strings.Join(words, " ") + "\n")
	}
	return lines.String()
}

// spell writes a type as the table does, and adds the structs that it names.
func (t table) spell(expression ast.Expr, in declaration) string {
	switch e := expression.(type) {
	case *ast.StarExpr:
		return "*" + t.spell(e.X, in)
	case *ast.MapType:
		return "{}" + t.spell(e.Value, in)
	case *ast.ArrayType:
		if item, isName := e.Elt.(*ast.Ident); isName && item.Name == "byte" {
			return "bytes"
		}
		return "[]" + t.spell(e.Elt, in)
	case *ast.Ident:
		if leaf := leaves[e.Name]; leaf != "" {
			return leaf
		}
	case *ast.SelectorExpr:
		if leaf := leaves[e.Sel.Name]; leaf != "" {
			return leaf
		}
	}
	named := t.packages.resolve(expression, in)
	if _, isStruct := named.Type.(*ast.StructType); !isStruct {
		return t.spell(named.Type, named)
	}
	t.addStruct(named)
	return named.title()
}

// presence marks a field that Go's JSON encoder writes even when it has its zero value.
func presence(spelling string, tag reflect.StructTag) []string {
	options := strings.Split(tag.Get("json"), ",")[1:]
	// omitempty does nothing for a Go struct, which these leaves are too.
	canBeEmpty := strings.ContainsAny(spelling[:1], "*[{") || slices.Contains([]string{"string", "bool", "int", "float", "bytes"}, spelling)
	if slices.Contains(options, "omitzero") || canBeEmpty && slices.Contains(options, "omitempty") {
		return nil
	}
	return []string{"always"}
}

// merging gives the marks that strategic merge and server-side apply go by.
func merging(doc *ast.CommentGroup, tag reflect.StructTag) []string {
	var marks []string
	for _, mark := range [][2]string{
		{"patch", tag.Get("patchStrategy")},
		{"by", tag.Get("patchMergeKey")},
		{"list", strings.Join(markers(doc, "listType"), ",")},
		{"keys", strings.Join(markers(doc, "listMapKey"), ",")},
	} {
		if mark[1] != "" {
			marks = append(marks, mark[0]+"="+mark[1])
		}
	}
	marks = slices.Concat(marks, markers(doc, "mapType"), markers(doc, "structType")) // atomic or granular
	// Only that of a list's key matters, and those are all strings.
	for _, written := range markers(doc, "default") {
		if text, err := strconv.Unquote(written); err == nil {
			marks = append(marks, "default="+text)
		}
	}
	return marks
}
