package main

import (
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// bundle is what esbuild made of one entry point.
type bundle struct {
	files  files
	script string
	styles string   // empty without CSS
	chunks []string // what script imports before it runs
	inputs []string
	meta   metafile
}

type metafile struct {
	Inputs  map[string]struct{}
	Outputs map[string]struct {
		EntryPoint, CSSBundle string
		Imports               []struct {
			Path, Kind string
			External   bool
		}
	}
}

func baseOptions(c constants, entries ...string) api.BuildOptions {
	return api.BuildOptions{
		EntryPoints: entries,
		Bundle:      true,
		Format:      api.FormatESModule,
		Target:      api.ES2023,
		Charset:     api.CharsetUTF8,
		External:    []string{"node:*"},
		Define:      maps.Clone(c),
		Plugins:     []api.Plugin{cssAsText()},
	}
}

func minified(options api.BuildOptions) api.BuildOptions {
	options.MinifyWhitespace = true
	options.MinifyIdentifiers = true
	options.MinifySyntax = true
	options.LegalComments = api.LegalCommentsNone // notices.html has them in full
	options.Outdir = distDir
	options.Metafile = true
	return options
}

// bundleWhole returns one script that holds all of entry.
func bundleWhole(c constants, entry string) (bundle, error) {
	return runBundler(minified(baseOptions(c, entry)))
}

// bundleSplit returns hashed files under assets/, with a chunk for each dynamic import.
func bundleSplit(c constants, entry string) (bundle, error) {
	options := minified(baseOptions(c, entry))
	constants(options.Define).set("ROOT", "../")
	options.Splitting = true
	options.EntryNames = assetsDir + "/[name]-[hash]"
	options.ChunkNames, options.AssetNames = options.EntryNames, options.EntryNames
	options.Loader = map[string]api.Loader{".svg": api.LoaderFile}
	return runBundler(options)
}

func runBundler(options api.BuildOptions) (bundle, error) {
	result := api.Build(options)
	if err := bundlerError(result); err != nil {
		return bundle{}, err
	}
	var meta metafile
	if err := json.Unmarshal([]byte(result.Metafile), &meta); err != nil {
		return bundle{}, err
	}
	b := bundle{files: files{}, inputs: slices.Collect(maps.Keys(meta.Inputs)), meta: meta}
	for name, output := range meta.Outputs {
		if output.EntryPoint == options.EntryPoints[0] {
			b.script = inDist(name)
			b.styles = inDist(output.CSSBundle)
			b.chunks = meta.staticImports(name, nil)
		}
	}
	root, _ := filepath.Abs(distDir)
	for _, file := range result.OutputFiles {
		name, _ := filepath.Rel(root, file.Path)
		// The entry's stylesheet already holds the CSS of every chunk.
		name = filepath.ToSlash(name)
		if name == b.styles || filepath.Ext(name) != ".css" {
			b.files[name] = file.Contents
		}
	}
	return b, nil
}

// preload counts a dynamically imported source, with all that it needs, among the chunks.
func (b *bundle) preload(source string) {
	for name, output := range b.meta.Outputs {
		if output.EntryPoint == source {
			b.chunks = b.meta.staticImports(name, append(b.chunks, inDist(name)))
		}
	}
}

func (m metafile) staticImports(output string, found []string) []string {
	for _, imported := range m.Outputs[output].Imports {
		if imported.Kind == "import-statement" && !imported.External && !slices.Contains(found, inDist(imported.Path)) {
			found = m.staticImports(imported.Path, append(found, inDist(imported.Path)))
		}
	}
	return found
}

func inDist(output string) string { return strings.TrimPrefix(output, distDir+"/") }

func bundlerError(result api.BuildResult) error {
	if len(result.Errors) == 0 {
		return nil
	}
	return errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{Kind: api.ErrorMessage}), ""))
}

// cssAsText makes `import css from './a.css?text'` a bundled stylesheet in a string, for a shadow root.
func cssAsText() api.Plugin {
	return api.Plugin{Name: "css-as-text", Setup: func(build api.PluginBuild) {
		build.OnLoad(api.OnLoadOptions{Filter: `\.css$`}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			if args.Suffix != "?text" {
				return api.OnLoadResult{}, nil
			}
			result := api.Build(minified(api.BuildOptions{EntryPoints: []string{args.Path}, Bundle: true}))
			if err := bundlerError(result); err != nil {
				return api.OnLoadResult{}, err
			}
			return api.OnLoadResult{Contents: new(string(result.OutputFiles[0].Contents)), Loader: api.LoaderText}, nil
		})
	}}
}

// bundleTests makes test files that import TypeScript runnable by Node 20, which cannot read it.
func bundleTests(outDir string, tests []string) error {
	c, err := readConstants()
	if err != nil {
		return err
	}
	options := baseOptions(c, tests...)
	options.Platform = api.PlatformNode
	options.Packages = api.PackagesExternal
	options.Sourcemap = api.SourceMapInline
	options.Loader = map[string]api.Loader{".css": api.LoaderEmpty}
	options.Outdir = outDir
	options.Outbase = "."
	options.Write = true
	return bundlerError(api.Build(options))
}
