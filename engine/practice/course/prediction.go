package course

import (
	"whymatch/engine/practice"
	"whymatch/engine/report"
)

// askForOutcomes gives a prediction to each lesson that has none of its own. It offers the outcomes
// that the course has shown up to there: the first lesson should not offer nine.
func (c *Course) askForOutcomes() {
	met := map[string]bool{}
	for i := range c.Lessons {
		lesson := &c.Lessons[i]
		for _, exhibit := range c.exhibitsOn(lesson) {
			for _, shown := range exhibit.Cases {
				met[shown.Want.Outcome] = true
			}
		}
		if lesson.Prediction.Ask == "" {
			lesson.Prediction = outcomePrediction(&lesson.Exhibit.Cases[0].Want, met)
		}
	}
}

func (c *Course) exhibitsOn(lesson *Lesson) []Exhibit {
	exhibits := []Exhibit{lesson.Exhibit}
	for i := range c.Questions {
		if c.Questions[i].Topic == lesson.Topic {
			exhibits = append(exhibits, c.Questions[i].Exhibit)
		}
	}
	for i := range c.Differences {
		if c.Differences[i].Topic == lesson.Topic {
			exhibits = append(exhibits, c.Differences[i].Exhibit)
		}
	}
	return exhibits
}

func outcomePrediction(want *practice.Want, offered map[string]bool) Prediction {
	prediction := Prediction{Ask: "What is the outcome?"}
	if want.Of != "" {
		prediction.Ask = "What is the outcome for " + report.Code(want.Of) + "?"
	}
	for _, outcome := range practice.Predictions() {
		if offered[string(outcome)] {
			prediction.Choices = append(prediction.Choices, practice.Choice{Outcome: outcome, Right: string(outcome) == want.Outcome})
		}
	}
	return prediction
}
