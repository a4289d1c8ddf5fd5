package kubetype

import (
	_ "embed"
	"strings"
	"sync"
)

//go:generate go run -C ../../../verify/oracle ./types ../../internal/base/kube/resources.tsv ../../internal/base/kubetype/types.txt

//go:embed types.txt
var table string

// body is a struct's part of the table. Its fields are parsed when they are first asked for.
type body struct {
	self   Type
	text   string
	all    map[string]*body
	once   sync.Once
	fields []Field
	byName map[string]*Type
}

// bodies finds where each struct is in the table.
var bodies = sync.OnceValue(func() map[string]*body {
	all := map[string]*body{}
	_, entries, _ := strings.Cut(table, "\n\n")
	for entry := range strings.SplitSeq(entries, "\n\n") {
		heading, text, _ := strings.Cut(entry, "\n")
		name, isAtomic := strings.CutSuffix(heading, " atomic")
		b := &body{text: text, all: all}
		b.self = Type{Shape: Struct, Name: name, isAtomic: isAtomic, body: b}
		all[name] = b
	}
	return all
})

var leaves = map[string]Shape{
	"string": String, "bool": Bool, "int": Int, "float": Float, "bytes": Bytes,
	"quantity": Quantity, "intOrString": IntOrString, "time": Time, "any": Any,
}

func (b *body) parsed() *body {
	b.once.Do(func() {
		b.byName = map[string]*Type{}
		for line := range strings.Lines(b.text) {
			words := strings.Fields(line)
			field := b.parseType(words[1])
			for _, mark := range words[2:] {
				field.mark(mark)
			}
			b.fields = append(b.fields, Field{words[0], field})
			b.byName[words[0]] = field
		}
	})
	return b
}

func (b *body) parseType(spelling string) *Type {
	spelling, isPointer := strings.CutPrefix(spelling, "*")
	t := &Type{Shape: leaves[spelling], IsPointer: isPointer}
	switch {
	case strings.HasPrefix(spelling, "[]"):
		t.Shape = List
		t.element = b.parseType(spelling[2:])
	case strings.HasPrefix(spelling, "{}"):
		t.Shape = Map
		t.element = b.parseType(spelling[2:])
	case t.Shape == Unknown:
		t.Shape = Struct
		t.Name = spelling
		t.body = b.all[spelling]
	}
	return t
}

func (t *Type) mark(mark string) {
	name, value, _ := strings.Cut(mark, "=")
	switch name {
	case "always":
		t.IsAlwaysWritten = true
	case "atomic":
		t.isAtomic = true
	case "granular":
		t.isGranular = true
	case "patch":
		t.PatchStrategy = strings.Split(value, ",")
	case "by":
		t.MergeKey = value
	case "list":
		t.ListType = value
	case "default":
		t.writtenDefault = value
	case "keys":
		t.ListKeys = strings.Split(value, ",")
	}
}
