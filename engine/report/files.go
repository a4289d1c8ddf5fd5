package report

import "strconv"

// File is one of the files that the policy text was put together from.
type File struct {
	Name string `json:"name"`
	// LinesAbove is the number of the text's lines before the file's first.
	LinesAbove int `json:"linesAbove"`
}

// Files are in the order of the text. With none, the text is all there is.
type Files []File

// Place names the start of a range in the policy text: "line 8", or "guard.yaml:8".
func (files Files) Place(at Range) string {
	place := "line " + strconv.Itoa(at.Line)
	for _, file := range files {
		if file.LinesAbove < at.Line {
			place = file.Name + ":" + strconv.Itoa(at.Line-file.LinesAbove)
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
