package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"io/fs"
	"os"
	"path/filepath"
)

// files is a folder in memory, by slash-separated path.
type files map[string][]byte

func readFolder(dir string) (files, error) {
	found := files{}
	folder := os.DirFS(dir)
	return found, fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			found[name], err = fs.ReadFile(folder, name)
		}
		return err
	})
}

// writeTo makes dir hold these files and no others. It leaves unchanged ones untouched.
func (f files) writeTo(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	old, err := readFolder(dir)
	if err != nil {
		return err
	}
	for name, content := range f {
		if before, exists := old[name]; !exists || !bytes.Equal(before, content) {
			if err := writeFile(filepath.Join(dir, name), content); err != nil {
				return err
			}
		}
		delete(old, name)
	}
	for name := range old {
		if err := os.Remove(filepath.Join(dir, name)); err != nil {
			return err
		}
	}
	return nil
}

func writeFile(name string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		return err
	}
	mode := fs.FileMode(0o644)
	if bytes.HasPrefix(content, []byte("#!")) {
		mode = 0o755
	}
	return os.WriteFile(name, content, mode)
}

func contentHash(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:6])
}
