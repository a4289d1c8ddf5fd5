package suites

import (
	"slices"
	"time"

	"whymatch/engine"
	"whymatch/engine/report"
	"whymatch/engine/suite"
)

// Folder is a test, and the paths of the files around it that have not been read. A repository has
// thousands, of which a test needs a handful.
type Folder struct {
	Test
	Unread []string `json:"unread"`
}

// Opened is a test as three texts.
type Opened struct {
	// Wanted are files to read before asking again. Until there are none, the rest means nothing.
	Wanted   []string        `json:"wanted"`
	Name     string          `json:"name,omitempty"`
	Problems []suite.Problem `json:"problems"`
	// Scenario is absent if the test's files cannot be put together.
	Scenario *report.Scenario `json:"scenario,omitempty"`
}

// partlyRead lists every file, and notes those that are asked for and have no text yet.
type partlyRead struct {
	suite.Texts
	unread, wanted []string
}

func (p *partlyRead) Read(path string) (string, error) {
	if slices.Contains(p.unread, path) && !slices.Contains(p.wanted, path) {
		p.wanted = append(p.wanted, path)
	}
	return p.Texts.Read(path)
}

func open(e *engine.Engine, _ report.Scenario, folder Folder) (Opened, error) {
	files := &partlyRead{Texts: folder.Files, unread: folder.Unread, wanted: []string{}}
	for _, path := range folder.Unread {
		files.Texts[path] = ""
	}
	results := suite.Run(e, files, folder.Manifest, suite.Options{Now: time.Now()})
	opened := Opened{Wanted: files.wanted, Problems: []suite.Problem{}}
	if folder.Index < 0 || folder.Index >= len(results) {
		return opened, nil
	}
	result := results[folder.Index]
	opened.Name = result.Name
	opened.Problems = append(opened.Problems, result.Problems...)
	if len(result.Cases) > 0 {
		// An operation that an expectation names is laid over the texts, and cannot be taken off again.
		plain := slices.IndexFunc(result.Cases, func(c suite.Case) bool { return c.Operation == "" })
		opened.Scenario = &result.Cases[max(plain, 0)].Scenario
	}
	return opened, nil
}
