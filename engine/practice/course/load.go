package course

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"whymatch/engine/practice"
	"whymatch/engine/practice/internal/sketch"
)

//go:embed syllabus.yaml lessons ideas challenges suites
var dataFiles embed.FS

// Load reads the course. An error names the file that is wrong.
func Load() (*Course, error) {
	var c Course
	if err := readFile("syllabus.yaml", &c.Syllabus); err != nil {
		return nil, err
	}
	if err := readFolder("lessons", c.addLesson); err != nil {
		return nil, err
	}
	err := readFolder("challenges", func(id string, file *challengeFile) {
		c.Challenges = append(c.Challenges, file.challenge(id))
	})
	if err != nil {
		return nil, err
	}
	if err := c.addSuites(); err != nil {
		return nil, err
	}
	if err := c.Syllabus.place(c.Lessons); err != nil {
		return nil, err
	}
	c.sort()
	c.askForOutcomes()
	return &c, c.addIdeas()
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

func (c *Course) sort() {
	topics := c.Syllabus.topics()
	byTopic := func(a, b string) int { return slices.Index(topics, a) - slices.Index(topics, b) }
	slices.SortStableFunc(c.Lessons, func(a, b Lesson) int { return byTopic(a.Topic, b.Topic) })
	slices.SortStableFunc(c.Differences, func(a, b Difference) int { return byTopic(a.Topic, b.Topic) })
	slices.SortStableFunc(c.Questions, func(a, b Question) int { return byTopic(a.Topic, b.Topic) })
	slices.SortStableFunc(c.Challenges, func(a, b Challenge) int { return byTopic(a.Topic, b.Topic) })
}

func (c *Course) addIdeas() error {
	ideas, err := Ideas()
	if err != nil {
		return err
	}
	for i := range c.Lessons {
		lesson := &c.Lessons[i]
		lesson.Ideas = slices.DeleteFunc(slices.Clone(ideas), func(idea practice.Idea) bool { return idea.Topic() != lesson.Topic })
		if lesson.Translations, err = practice.Translations(lesson.Ideas); err != nil {
			return err
		}
	}
	return nil
}

// Ideas lists every drill idea: the engine's, and then those of the course.
func Ideas() ([]practice.Idea, error) {
	ideas := practice.Numbered()
	names, err := fs.Glob(dataFiles, "ideas/*/*.yaml")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		text, err := dataFiles.ReadFile(name)
		if err != nil {
			return nil, err
		}
		ideas = append(ideas, practice.Idea{Name: strings.TrimSuffix(strings.TrimPrefix(name, "ideas/"), ".yaml"), Text: string(text)})
	}
	return ideas, nil
}

func readFile(name string, into any) error {
	text, err := dataFiles.ReadFile(name)
	if err == nil {
		err = sketch.Decode(text, into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// readFolder decodes each file NUMBER-ID.yaml. The number gives the order within a competency and nothing else, so
// that links and progress outlive a new order.
func readFolder[File any](folder string, add func(id string, file *File)) error {
	names, err := fs.Glob(dataFiles, folder+"/*.yaml")
	if err != nil {
		return err
	}
	for _, name := range names {
		var file File
		if err := readFile(name, &file); err != nil {
			return err
		}
		_, id, _ := strings.Cut(strings.TrimSuffix(path.Base(name), ".yaml"), "-")
		add(id, &file)
	}
	return nil
}
