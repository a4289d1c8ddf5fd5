package workspace

import (
	"encoding/json"
	"fmt"
)

// Call runs a method by name, with JSON for its argument. Its counterpart is web/src/workspace/protocol.ts.
func (w *Workspace) Call(method string, argument []byte) (any, error) {
	switch method {
	case "list":
		return w.List()
	case "read":
		return apply(w.open, argument)
	case "save":
		return apply(w.save, argument)
	case "rename":
		return apply(func(p struct{ From, To string }) (string, error) { return w.Rename(p.From, p.To) }, argument)
	case "delete":
		return apply(w.Delete, argument)
	case "progress":
		return w.Progress()
	case "setProgress":
		return nil, w.SetProgress(argument)
	case "export":
		archive, leftOut, err := w.Export()
		return map[string]any{"archive": archive, "leftOut": append([]string{}, leftOut...)}, err
	case "parseArchive":
		return apply(ParseArchive, argument)
	case "import":
		return apply(w.Import, argument)
	}
	return nil, fmt.Errorf("there is no method %q", method)
}

func apply[P, A any](method func(P) (A, error), argument []byte) (any, error) {
	var parameter P
	if err := json.Unmarshal(argument, &parameter); err != nil {
		return nil, err
	}
	return method(parameter)
}

// revised is a scenario and the revision at which the page saw it.
type revised struct {
	Saved
	Revision string `json:"revision"`
}

func (w *Workspace) open(name string) (revised, error) {
	saved, err := w.Read(name)
	return revised{saved, saved.Entry().Revision}, err
}

func (w *Workspace) save(r revised) (Entry, error) { return w.Save(r.Saved, r.Revision) }
