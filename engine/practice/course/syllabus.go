package course

import (
	"fmt"
	"slices"
)

// Syllabus is the exam's published curriculum, in the order in which the course teaches it.
type Syllabus struct {
	// Source names the curriculum, and URL is the copy that was read.
	Source  string   `json:"source"`
	URL     string   `json:"url"`
	Domains []Domain `json:"domains"`
	// Covered is the percentage of the exam that the course teaches.
	Covered float64 `json:"covered" yaml:"-"`
}

// Domain is one of the curriculum's parts.
type Domain struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Weight is its percentage of the exam.
	Weight       int          `json:"weight"`
	Competencies []Competency `json:"competencies"`
	// Covered is how much of Weight the course teaches.
	Covered float64 `json:"covered" yaml:"-"`
}

// Competency is one thing that the exam asks for.
type Competency struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Docs is the page of Kyverno's docs that teaches it.
	Docs string `json:"docs"`
	// Untaught says what the course leaves out, and why.
	Untaught string `json:"untaught,omitempty"`
	// Topics are those of its lessons.
	Topics []string `json:"topics" yaml:"-"`
	// Covered is the percentage of the exam that its lessons teach.
	Covered float64 `json:"covered" yaml:"-"`
}

// place gives each competency its lessons, and counts what is covered. The curriculum weighs only
// domains, so the competencies of one count alike. One that is taught in part counts half.
func (s *Syllabus) place(lessons []Lesson) error {
	for i := range s.Domains {
		domain := &s.Domains[i]
		for j := range domain.Competencies {
			competency := &domain.Competencies[j]
			competency.place(lessons, float64(domain.Weight)/float64(len(domain.Competencies)))
			domain.Covered += competency.Covered
		}
		s.Covered += domain.Covered
	}
	placed := s.topics()
	for i := range lessons {
		if !slices.Contains(placed, lessons[i].Topic) {
			return fmt.Errorf("the lesson %s names the competency %q, which the syllabus lacks", lessons[i].Topic, lessons[i].Competency)
		}
	}
	return nil
}

func (c *Competency) place(lessons []Lesson, weight float64) {
	c.Topics = []string{}
	for i := range lessons {
		if lessons[i].Competency == c.ID {
			c.Topics = append(c.Topics, lessons[i].Topic)
		}
	}
	switch {
	case len(c.Topics) == 0:
	case c.Untaught != "":
		c.Covered = weight / 2
	default:
		c.Covered = weight
	}
}

func (s *Syllabus) topics() []string {
	var topics []string
	for _, domain := range s.Domains {
		for _, competency := range domain.Competencies {
			topics = append(topics, competency.Topics...)
		}
	}
	return topics
}
