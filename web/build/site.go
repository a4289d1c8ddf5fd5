package main

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
)

const (
	distDir   = "dist"
	assetsDir = "assets"
)

// asset is a hashed file. Its size lets a download show progress whatever the host's compression.
type asset struct {
	Path string `json:"path"`
	Size int    `json:"size"`
}

// site is dist/ while it is being put together.
type site struct {
	files     files
	assets    map[string]asset
	constants constants
	bundles   map[string]bundle // by page, script or worker
}

func buildSite() (*site, error) {
	if err := generateSources(); err != nil {
		return nil, err
	}
	c, err := readConstants()
	if err != nil {
		return nil, err
	}
	public, err := readFolder("web/public")
	if err != nil {
		return nil, err
	}
	s := &site{files: public, assets: map[string]asset{}, constants: c, bundles: map[string]bundle{}}
	// Each step can refer to the hashed names of those before it.
	steps := []func() error{
		s.addModules, s.addData, s.addWorkers, s.addScripts, s.addPages, s.addManual, s.addServiceWorker,
		s.addDeclarations, s.addCommand,
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
		s.constants.set("ASSETS", s.assets)
	}
	return s, s.files.writeTo(distDir)
}

func (s *site) addAsset(name, extension string, content []byte) {
	path := fmt.Sprintf("%s/%s-%s%s", assetsDir, name, contentHash(content), extension)
	s.files[path] = content
	s.assets[name] = asset{Path: path, Size: len(content)}
}

func (s *site) addModules() error {
	wanted := maps.Clone(modules)
	if *quick {
		delete(wanted, "full")
	}
	packages := slices.Sorted(maps.Values(wanted))
	if withCommand() {
		packages = append(packages, commandPackage)
	}
	if err := compileModules(packages); err != nil {
		return err
	}
	for name, pkg := range wanted {
		content, err := readModule(pkg)
		if err != nil {
			return err
		}
		s.addAsset(name, ".wasm", content)
	}
	return nil
}

func (s *site) addData() error {
	for name, produce := range data {
		content, err := produce()
		if err != nil {
			return fmt.Errorf("data file %s: %w", name, err)
		}
		s.addAsset(name, ".json", content)
	}
	return nil
}

func (s *site) addWorkers() error {
	for name, entry := range workers {
		script, err := s.whole(name, entry)
		if err != nil {
			return err
		}
		s.addAsset(name, ".js", script)
	}
	return nil
}

func (s *site) addScripts() error {
	for name, entry := range wholeScripts {
		script, err := s.whole(name, entry)
		if err != nil {
			return err
		}
		s.files[name] = script
	}
	for name, entry := range splitScripts {
		b, err := s.split(name, entry)
		if err != nil {
			return err
		}
		s.files[name] = fmt.Appendf(nil, "import './%s'\n", b.script)
	}
	return nil
}

func (s *site) whole(name, entry string) ([]byte, error) {
	b, err := bundleWhole(s.constants, entry)
	s.bundles[name] = b
	return b.files[b.script], err
}

func (s *site) split(name, entry string) (bundle, error) {
	b, err := bundleSplit(s.constants, entry)
	s.bundles[name] = b
	maps.Copy(s.files, b.files)
	return b, err
}

var (
	entryScript = regexp.MustCompile(`<script type="module" src="(?:\./)?(web/src/[^"]+)"></script>`)
	// preloadedSource names a module that the script imports dynamically, and yet at once.
	preloadedSource = regexp.MustCompile(`<link rel="modulepreload" href="(web/src/[^"]+)">\n`)
)

func (s *site) addPages() error {
	for _, name := range pages {
		html, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		script := entryScript.FindSubmatch(html)
		if script == nil {
			return fmt.Errorf(`%s has no <script type="module" src="web/src/…"></script>`, name)
		}
		b, err := s.split(name, string(script[1]))
		if err != nil {
			return err
		}
		for _, preloaded := range preloadedSource.FindAllSubmatch(html, -1) {
			b.preload(string(preloaded[1]))
		}
		s.bundles[name] = b
		s.files[name] = []byte(linkPage(preloadedSource.ReplaceAllString(string(html), ""), string(script[0]), b))
	}
	return nil
}

// linkPage points a page at its bundle.
func linkPage(html, scriptTag string, b bundle) string {
	var head strings.Builder
	head.WriteString(previewTags(html))
	if b.styles != "" {
		fmt.Fprintf(&head, "<link rel=\"stylesheet\" href=\"%s\">\n", b.styles)
	}
	for _, chunk := range b.chunks {
		fmt.Fprintf(&head, "<link rel=\"modulepreload\" href=\"%s\">\n", chunk)
	}
	return strings.NewReplacer(
		scriptTag, fmt.Sprintf(`<script type="module" src="%s"></script>`, b.script),
		"</head>", head.String()+"</head>",
	).Replace(html)
}
