package main

import (
	"bytes"
	"os"
	"path/filepath"
)

// addDeclarations types engine.js. Both sources hold nothing but types, so they serve as they are.
func (s *site) addDeclarations() error {
	api, err := os.ReadFile("web/src/engine/api.ts")
	if err != nil {
		return err
	}
	s.files["engine.d.ts"] = bytes.ReplaceAll(api, []byte("../generated/types.ts"), []byte("./types.js"))
	s.files["types.d.ts"], err = os.ReadFile(filepath.Join(generatedDir, "types.ts"))
	return err
}
