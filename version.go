// Package whymatch knows the version, which stands only in package.json.
package whymatch

import (
	_ "embed"
	"encoding/json"
)

//go:embed package.json
var manifest []byte

// Version is that of the npm package, the site and the native command.
func Version() string {
	var fields struct{ Version string }
	if err := json.Unmarshal(manifest, &fields); err != nil {
		panic("package.json: " + err.Error())
	}
	return fields.Version
}
