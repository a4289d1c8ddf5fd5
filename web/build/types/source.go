package main

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"log"
	"path/filepath"
	"strings"
)

const modulePrefix = "whymatch/"

// source is what reflection cannot tell about a package.
type source struct {
	docs      map[string]string   // by "Type" and by "Type.Field"
	constants map[string][]string // the quoted values of each string type
}

// readSources returns a function that parses each package of the module at root once.
func readSources(root string) func(pkgPath string) source {
	read := map[string]source{}
	return func(pkgPath string) source {
		dir, ours := strings.CutPrefix(pkgPath, modulePrefix)
		if _, done := read[pkgPath]; ours && !done {
			read[pkgPath] = readSource(filepath.Join(root, dir))
		}
		return read[pkgPath]
	}
}

func readSource(dir string) source {
	src := source{docs: map[string]string{}, constants: map[string][]string{}}
	names, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	for _, name := range names {
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ParseComments)
		if err != nil {
			log.Fatal(err)
		}
		for _, declaration := range file.Decls {
			if group, ok := declaration.(*ast.GenDecl); ok {
				src.add(group)
			}
		}
	}
	return src
}

func (s source) add(group *ast.GenDecl) {
	for _, spec := range group.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			s.addType(spec, cmp.Or(spec.Doc, group.Doc))
		case *ast.ValueSpec:
			if group.Tok == token.CONST {
				s.addConstants(spec)
			}
		}
	}
}

func (s source) addType(spec *ast.TypeSpec, doc *ast.CommentGroup) {
	s.docs[spec.Name.Name] = doc.Text()
	if structure, ok := spec.Type.(*ast.StructType); ok {
		for _, field := range structure.Fields.List {
			for _, name := range field.Names {
				s.docs[spec.Name.Name+"."+name.Name] = field.Doc.Text()
			}
		}
	}
}

func (s source) addConstants(spec *ast.ValueSpec) {
	named, _ := spec.Type.(*ast.Ident)
	for _, value := range spec.Values {
		if literal, ok := value.(*ast.BasicLit); ok && named != nil && literal.Kind == token.STRING {
			s.constants[named.Name] = append(s.constants[named.Name], literal.Value)
		}
	}
}
