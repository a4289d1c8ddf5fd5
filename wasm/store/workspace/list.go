package workspace

import (
	"cmp"
	"errors"
	"slices"

	"github.com/hack-pad/hackpadfs"
)

// List describes every scenario, the last saved first. One that is unreadable hides no other.
func (w *Workspace) List() ([]Entry, error) {
	readable, entries, err := w.readAll()
	for _, saved := range readable {
		entries = append(entries, saved.Entry())
	}
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(a.Name, b.Name)) })
	return entries, err
}

func (w *Workspace) readAll() (readable []Saved, unreadable []Entry, err error) {
	files, err := hackpadfs.ReadDir(w.files, scenarioDir)
	if err != nil {
		return nil, nil, err
	}
	readable = []Saved{}
	unreadable = []Entry{}
	for _, file := range files {
		name, ok := nameOf(file.Name())
		if !ok {
			continue
		}
		saved, err := w.Read(name)
		switch refusal, refused := errors.AsType[*Refusal](err); {
		case refused:
			unreadable = append(unreadable, Entry{Name: name, Unreadable: refusal.Message})
		case err != nil:
			return nil, nil, err
		default:
			readable = append(readable, saved)
		}
	}
	return readable, unreadable, nil
}
