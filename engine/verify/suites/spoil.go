package main

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"go.yaml.in/yaml/v3"

	"whymatch/engine/verify/agreement/tree"
)

// copySpoiled copies the YAML files under a folder, and changes about half of the expectations in the copy.
func copySpoiled(from, to string, seed uint64) error {
	if err := copyFiles(from, to); err != nil {
		return err
	}
	manifests, err := find([]string{to})
	dice := rand.New(rand.NewPCG(seed, 0))
	for _, manifest := range manifests {
		err = errors.Join(err, (&spoiler{dice: dice, folder: filepath.Dir(manifest)}).spoil(manifest))
	}
	return err
}

func copyFiles(from, to string) error {
	return fs.WalkDir(os.DirFS(from), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !slices.Contains([]string{".yaml", ".yml", ".json"}, filepath.Ext(path)) || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(from, path))
		if err != nil {
			return err
		}
		return write(filepath.Join(to, path), string(text))
	})
}

func write(file, text string) error {
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	return os.WriteFile(file, []byte(text), 0o644)
}

// spoiler changes the expectations of one manifest.
type spoiler struct {
	dice   *rand.Rand
	folder string
	// written counts the files of expected objects that it has added.
	written int
}

func (s *spoiler) spoil(manifest string) error {
	text, err := os.ReadFile(manifest)
	documents := tree.Read(string(text))
	for _, document := range documents {
		for _, expectation := range field(document, "results").Content {
			err = errors.Join(err, s.change(expectation))
		}
	}
	return errors.Join(err, write(manifest, tree.Write(documents)))
}

func (s *spoiler) change(expectation *yaml.Node) error {
	for _, name := range []string{"patchedResources", "generatedResource"} {
		if file := field(expectation, name); file.Value != "" && s.dice.IntN(2) == 0 {
			return s.changeObjects(file)
		}
	}
	switch s.dice.IntN(12) {
	case 0, 1, 2:
		field(expectation, "result").Value = s.oneOf("pass", "fail", "skip", "error", "warn")
	case 3:
		field(expectation, s.oneOf("policy", "rule")).Value += "-x"
	case 4:
		for _, name := range field(expectation, "resources").Content {
			name.Value = s.oneOf(name.Value, name.Value+"-x", "other/"+name.Value, "default/"+name.Value)
		}
	case 5:
		if field(expectation, "operation").Value == "" && field(expectation, "isDeletingPolicy").Value == "" {
			expectation.Content = append(expectation.Content, scalar("operation"), scalar(s.oneOf("UPDATE", "DELETE")))
		}
	default:
	}
	return nil
}

// changeObjects names another file, in which each object lacks a field or has another value in one.
func (s *spoiler) changeObjects(named *yaml.Node) error {
	text, _ := os.ReadFile(filepath.Join(s.folder, named.Value)) // one that is missing is as good as spoiled
	objects := tree.Read(string(text))
	for _, object := range objects {
		places := tree.Places(object)
		if len(places) == 0 {
			continue
		}
		if place := places[s.dice.IntN(len(places))]; place.Value().Kind == yaml.ScalarNode {
			*place.Value() = *scalar(place.Value().Value + "x")
		} else {
			place.Remove()
		}
	}
	s.written++
	named.Value = fmt.Sprintf("spoiled-%d.yaml", s.written)
	return write(filepath.Join(s.folder, named.Value), tree.Write(objects))
}

func (s *spoiler) oneOf(choices ...string) string { return choices[s.dice.IntN(len(choices))] }

func scalar(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}

// field returns a field's value, or an empty node that is in no document.
func field(mapping *yaml.Node, name string) *yaml.Node {
	for i := 0; i+1 < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == name {
			return mapping.Content[i+1]
		}
	}
	return &yaml.Node{}
}
