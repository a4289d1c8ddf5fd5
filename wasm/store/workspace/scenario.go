package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"time"

	"github.com/hack-pad/hackpadfs"

	"whymatch/engine/report"
)

// Saved is a scenario with its name, which no other in the workspace has.
type Saved struct {
	Name string    `json:"name"`
	Time time.Time `json:"saved,omitzero"`
	report.Scenario
}

// Entry describes a saved scenario without its texts.
type Entry struct {
	Name string    `json:"name"`
	Time time.Time `json:"saved,omitzero"`
	// Revision changes whenever the texts do.
	Revision string `json:"revision"`
	// Unreadable says why the scenario cannot be opened.
	Unreadable string `json:"unreadable,omitempty"`
}

// Entry describes s.
func (s Saved) Entry() Entry {
	sum := fnv.New64a()
	_, _ = fmt.Fprint(sum, len(s.Policy), len(s.Request), "\n", s.Policy, s.Request, s.Cluster)
	return Entry{Name: s.Name, Time: s.Time, Revision: fmt.Sprintf("%x", sum.Sum64())}
}

// scenarioFile leaves the name to the path, so that a rename is one step.
type scenarioFile struct {
	Version int       `json:"version"`
	Time    time.Time `json:"saved,omitzero"`
	report.Scenario
}

// Read returns the scenario of that name.
func (w *Workspace) Read(name string) (Saved, error) {
	data, err := hackpadfs.ReadFile(w.files, pathOf(name))
	if err != nil {
		return Saved{}, explainMissing(err, name)
	}
	var file scenarioFile
	err = json.Unmarshal(data, &file)
	switch {
	case file.Version > Version:
		return Saved{}, refuse(Newer, "“%s” was saved by a newer version of whymatch. Reload the page to get it.", name)
	case err != nil || file.Version != Version:
		return Saved{}, refuse(Damaged, "“%s” is damaged and cannot be read.", name)
	}
	return Saved{name, file.Time, file.Scenario}, nil
}

// Save stores s and returns where. It replaces a scenario only if that is still at the revision
// the caller has seen. Otherwise both are kept, and s gets a numbered name.
func (w *Workspace) Save(s Saved, seen string) (Entry, error) {
	entry, _, err := w.place(s, seen)
	return entry, err
}

func (w *Workspace) place(s Saved, seen string) (entry Entry, written bool, err error) {
	name, err := cleanName(s.Name)
	if err != nil {
		return Entry{}, false, err
	}
	for n := 1; ; n++ {
		s.Name = numbered(name, n)
		holder, err := w.Read(s.Name)
		refusal, refused := errors.AsType[*Refusal](err)
		switch {
		case err != nil && !refused:
			return Entry{}, false, err
		case err == nil && holder.Scenario == s.Scenario:
			return holder.Entry(), false, nil
		case refused && refusal.Cause == Missing, err == nil && n == 1 && holder.Entry().Revision == seen:
			return s.Entry(), true, w.write(pathOf(s.Name), scenarioFile{Version, s.Time, s.Scenario})
		}
	}
}

// Rename gives a scenario a name that is free, and returns that name as it is stored.
func (w *Workspace) Rename(from, to string) (string, error) {
	to, err := cleanName(to)
	if err != nil || to == from {
		return to, err
	}
	switch _, err := hackpadfs.Stat(w.files, pathOf(to)); {
	case err == nil:
		return "", refuse(BadName, "Another scenario is already named “%s”.", to)
	case !errors.Is(err, fs.ErrNotExist):
		return "", err
	}
	return to, explainMissing(hackpadfs.Rename(w.files, pathOf(from), pathOf(to)), from)
}

// Delete removes a scenario and returns it, for an undo to save again: nil if it was unreadable.
func (w *Workspace) Delete(name string) (*Saved, error) {
	var deleted *Saved
	if saved, err := w.Read(name); err == nil {
		deleted = &saved
	} else if _, refused := errors.AsType[*Refusal](err); !refused {
		return nil, err
	}
	return deleted, explainMissing(hackpadfs.Remove(w.files, pathOf(name)), name)
}

func explainMissing(err error, name string) error {
	if errors.Is(err, fs.ErrNotExist) {
		return refuse(Missing, "“%s” is no longer there: it was renamed or deleted, perhaps in another tab.", name)
	}
	return err
}
