package yamlnode_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"whymatch/engine/internal/base/yamlnode"
	"whymatch/engine/report"
)

var writer = &report.Writer{Kind: report.WriterMutation, Name: "tag/add"}

func TestAttributeRemembersWhoWroteEachValue(t *testing.T) {
	before := yamlnode.Read(report.SourceRequest, "kept: 1\nchanged: a\ngone: false\nitems: [{name: app, image: a}]").Objects[0]
	after := yamlnode.Read(report.SourcePolicy, "added: {inner: x}\nitems: [{name: proxy}, {name: app, image: a}]\nchanged: b\nkept: 1").Objects[0]
	got, _ := yamlnode.Attribute(before, after, writer)
	for name, want := range map[string]report.OriginAction{"changed": report.OriginChanged, "gone": report.OriginRemoved, "added": report.OriginAdded, "items": report.OriginChanged} {
		if origin := got.OriginOf(name); origin == nil || origin.Action != want || origin.By != writer {
			t.Errorf("%s: %+v", name, origin)
		}
	}
	if origin := got.Get("added", "inner").Origin(); origin.Value != "x" || origin.At.Source != report.SourcePolicy {
		t.Errorf("what is inside an added value has %+v", origin)
	}
	if got.Get("kept") != before.Get("kept") || got.Get("items").Child(1) != before.Get("items").Child(0) {
		t.Error("what stays the same has lost its place")
	}
}

func randomValue(dice *rand.Rand, depth int) any {
	switch dice.IntN(2 + 2*min(depth, 1)) {
	case 0:
		return []any{nil, true, int64(1), 1.5}[dice.IntN(4)]
	case 1:
		return string(rune('a' + dice.IntN(3)))
	case 2:
		items := make([]any, dice.IntN(4))
		for i := range items {
			items[i] = randomValue(dice, depth-1)
		}
		return items
	}
	fields := map[string]any{}
	for range dice.IntN(4) {
		fields[[]string{"name", "x", "y"}[dice.IntN(3)]] = randomValue(dice, depth-1)
	}
	return fields
}

func TestAttributeKeepsTheLaterValue(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		before := map[string]any{"x": randomValue(dice, 3)}
		after := map[string]any{"x": randomValue(dice, 3)}
		got, change := yamlnode.Attribute(yamlnode.From(before), yamlnode.From(after), writer)
		if !reflect.DeepEqual(got.Value(), after) || (change == nil) != reflect.DeepEqual(before, after) {
			t.Fatalf("from %v to %v gives %v", before, after, got.Value())
		}
	}
}
