package practice

import (
	"strings"
	"testing"
)

// This seed draws Secrets, which a default installation does not scan.
func TestChooseOffersNoneWhereNoPolicyCanMeetTheNeed(t *testing.T) {
	drill, err := NewDrill(newJudge(), "18", Idea{Name: "background/scan"})
	if err != nil {
		t.Fatal(err)
	}
	assertHasAnswer(t, &drill)
	last := drill.Choices[len(drill.Choices)-1]
	if drill.Form != FormChoose || !last.Right || !strings.Contains(last.Evidence.Summary, "may not list or watch `secrets`") {
		t.Errorf("%s: %+v", drill.Form, last)
	}
}
