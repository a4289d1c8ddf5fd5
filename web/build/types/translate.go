package main

import (
	"cmp"
	"fmt"
	"path"
	"reflect"
	"strings"
)

// translator writes Go types as encoding/json encodes them, and declares each named one once.
type translator struct {
	sources      func(pkgPath string) source
	declarations map[string]string
}

func (t translator) reference(goType reflect.Type) string {
	if !strings.HasPrefix(goType.PkgPath(), modulePrefix) {
		return t.shape(goType)
	}
	name := typeName(goType)
	if _, seen := t.declarations[name]; !seen {
		t.declarations[name] = "" // ends the recursion of a type that holds itself
		t.declarations[name] = t.declaration(name, goType)
	}
	return name
}

// typeName puts the package before a name that could clash: practice.Drill is PracticeDrill.
func typeName(goType reflect.Type) string {
	pkg := path.Base(goType.PkgPath())
	prefix := strings.ToUpper(pkg[:1]) + pkg[1:]
	if pkg == "report" || pkg == "bridge" || strings.HasPrefix(goType.Name(), prefix) {
		return goType.Name()
	}
	return prefix + goType.Name()
}

func (t translator) declaration(name string, goType reflect.Type) string {
	src := t.sources(goType.PkgPath())
	head := comment("", src.docs[goType.Name()])
	if goType.Kind() == reflect.Struct {
		return fmt.Sprintf("%sexport interface %s %s\n", head, name, t.shape(goType))
	}
	union := strings.Join(src.constants[goType.Name()], " | ")
	return fmt.Sprintf("%sexport type %s = %s\n", head, name, cmp.Or(union, t.shape(goType)))
}

func (t translator) shape(goType reflect.Type) string {
	switch goType.Kind() {
	case reflect.String:
		return "string"
	case reflect.Bool:
		return "boolean"
	case reflect.Interface:
		return "unknown"
	case reflect.Pointer:
		return "(" + t.reference(goType.Elem()) + " | null)"
	case reflect.Slice, reflect.Array:
		return t.reference(goType.Elem()) + "[]"
	case reflect.Map:
		return "Record<string, " + t.reference(goType.Elem()) + ">"
	case reflect.Struct:
		return "{\n" + t.fields(goType) + "}"
	default:
		return "number"
	}
}

func (t translator) fields(owner reflect.Type) string {
	var out strings.Builder
	for field := range owner.Fields() {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case field.Anonymous && name == "" && field.Type.Kind() == reflect.Struct:
			out.WriteString(t.fields(field.Type))
		case field.IsExported() && name != "-":
			fieldType := field.Type
			mark := ""
			if strings.Contains(options, "omit") {
				mark = "?"
				if fieldType.Kind() == reflect.Pointer {
					fieldType = fieldType.Elem()
				}
			}
			out.WriteString(comment("  ", t.sources(owner.PkgPath()).docs[owner.Name()+"."+field.Name]))
			fmt.Fprintf(&out, "  %q%s: %s\n", cmp.Or(name, field.Name), mark, t.reference(fieldType))
		}
	}
	return out.String()
}

func comment(indent, text string) string {
	if text == "" {
		return ""
	}
	return indent + "/** " + strings.ReplaceAll(strings.Join(strings.Fields(text), " "), "*/", `*\/`) + " */\n"
}
