package main

// What the site is made of. Modules, workers and data are assets: their files get a content hash,
// and code finds them by name through web/src/assets.

// pages are HTML files in the repository's root. The module script that each names is bundled.
var pages = []string{"index.html", "embed.html"}

// splitScripts keep their name, and load their code from hashed chunks.
var splitScripts = map[string]string{
	"embed.js": "web/src/embed/element.ts",
}

// wholeScripts keep their name and import no other file.
var wholeScripts = map[string]string{
	"engine.js": "web/src/engine/public.ts",
}

// modules are Go commands, compiled to WebAssembly.
var modules = map[string]string{
	"core":  "./wasm/core",
	"full":  "./wasm/full",
	"store": "./wasm/store",
}

// workers are scripts for a thread of their own.
var workers = map[string]string{
	"engine-worker": "web/src/engine/worker.ts",
	"store-worker":  "web/src/workspace/worker.ts",
}

// data are JSON files that a page fetches on need, with loadData(name).
var data = map[string]func() ([]byte, error){
	"examples": examplesJSON,
	"course":   fromCommand("./engine/practice/course/export"),
}
