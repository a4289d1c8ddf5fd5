// Package workspace keeps named scenarios and practice progress as files. Every change to a file
// is all or nothing. Callers run one operation at a time: in a browser, under a lock that the tabs share.
package workspace

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"

	"github.com/hack-pad/hackpadfs"
)

// Version is the version of the format, of stored files and of exports alike.
const Version = 1

const (
	scenarioDir  = "scenarios"
	progressFile = "progress.json"
	pendingFile  = "pending"
)

// Workspace is the saved work on one file system.
type Workspace struct {
	files hackpadfs.FS
}

// Open prepares files to hold a workspace, and keeps what they already hold.
func Open(files hackpadfs.FS) (*Workspace, error) {
	return &Workspace{files}, hackpadfs.MkdirAll(files, scenarioDir, 0o700)
}

// Progress returns the practice progress, or nil if there is none. Its shape is the course's business.
func (w *Workspace) Progress() (json.RawMessage, error) {
	data, err := hackpadfs.ReadFile(w.files, progressFile)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && !json.Valid(data):
		return nil, refuse(Damaged, "The practice progress in this browser is damaged and cannot be read.")
	}
	return data, err
}

// SetProgress replaces the practice progress.
func (w *Workspace) SetProgress(progress json.RawMessage) error {
	return w.write(progressFile, progress)
}

// write replaces a file by a rename, which is one transaction: writing in place first empties it.
func (w *Workspace) write(path string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	err = w.writePending(data)
	if err == nil {
		err = hackpadfs.Rename(w.files, pendingFile, path)
	}
	if err != nil {
		_ = hackpadfs.Remove(w.files, pendingFile) // if it is there, it would go on taking up the room
	}
	return err
}

func (w *Workspace) writePending(data []byte) error {
	if err := hackpadfs.WriteFullFile(w.files, pendingFile, data, 0o600); err != nil {
		return err
	}
	// hackpadfs reports a transaction that fails, but not a write that IndexedDB refuses at once.
	info, err := hackpadfs.Stat(w.files, pendingFile)
	if err == nil && info.Size() != int64(len(data)) {
		return io.ErrShortWrite
	}
	return err
}
