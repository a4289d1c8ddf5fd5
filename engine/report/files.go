package report

import "strconv"

// File is a stretch of a file that went into the policy text. A file's other documents may be elsewhere.
type File struct {
	Name string `json:"name"`
	// Line is where the stretch starts in the file, and AtLine where it starts in the text.
	Line   int `json:"line"`
	AtLine int `json:"atLine"`
}

// Files are in the order of the text. With none, the text is all there is.
type Files []File

// Place names the start of a range in the policy text: "line 8", or "guard.yaml:8".
func (files Files) Place(at Range) string {
	place := "line " + strconv.Itoa(at.Line)
	for _, file := range files {
		if file.AtLine <= at.Line {
			place = file.Name + ":" + strconv.Itoa(file.Line+at.Line-file.AtLine)
		}
	}
	return place
}

// On is Place with its preposition: "on line 8", or "at guard.yaml:8".
func (files Files) On(at Range) string {
	if len(files) == 0 {
		return "on " + files.Place(at)
	}
	return "at " + files.Place(at)
}
