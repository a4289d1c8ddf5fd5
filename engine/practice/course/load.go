package course

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"whymatch/engine/practice"
	"whymatch/engine/practice/internal/sketch"
)

//go:embed lessons challenges
var dataFiles embed.FS

// Load reads the course. An error names the file that is wrong.
func Load() (*Course, error) {
	var c Course
	if err := readFolder("lessons", c.addLesson); err != nil {
		return nil, err
	}
	for i := range c.Lessons {
		var err error
		c.Lessons[i].Translations, err = practice.Translations(c.Lessons[i].Ideas)
		if err != nil {
			return nil, err
		}
	}
	err := readFolder("challenges", func(id string, file *challengeFile) {
		c.Challenges = append(c.Challenges, file.challenge(id))
	})
	return &c, err
}

func (c *Course) addLesson(topic string, file *lessonFile) {
	c.Lessons = append(c.Lessons, file.lesson(topic))
	for i := range file.Differences {
		c.Differences = append(c.Differences, file.Differences[i].difference(topic))
	}
	for i := range file.Questions {
		c.Questions = append(c.Questions, file.Questions[i].question(topic, c.Differences))
	}
}

// readFolder decodes each file NUMBER-ID.yaml. The number gives the order and nothing else, so
// that links and progress outlive a new order.
func readFolder[File any](folder string, add func(id string, file *File)) error {
	names, err := fs.Glob(dataFiles, folder+"/*.yaml")
	if err != nil {
		return err
	}
	for _, name := range names {
		text, err := dataFiles.ReadFile(name)
		if err != nil {
			return err
		}
		var file File
		if err := sketch.Decode(text, &file); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		_, id, _ := strings.Cut(strings.TrimSuffix(path.Base(name), ".yaml"), "-")
		add(id, &file)
	}
	return nil
}
