package jmespath

import (
	"cmp"
	"fmt"
	"strconv"
	"time"

	"whymatch/engine/internal/base/show"
)

// Kyverno's container runs in UTC. Nothing here may read the local zone, which is the visitor's.
func parseTime(layout, text string) (time.Time, error) {
	t, err := time.ParseInLocation(layout, text, time.UTC)
	if err != nil {
		return t, fmt.Errorf("cannot read %s as a time of the form %s", show.Quote(text), show.Quote(layout))
	}
	return t, nil
}

func timeText(t time.Time) string { return t.Format(time.RFC3339) }

// withTimes computes a result from arguments that are all times.
func (c call) withTimes(compute func(t []time.Time) any) (result any, err error) {
	times := make([]time.Time, len(c.arguments))
	for i := range times {
		times[i], err = parseTime(time.RFC3339, c.text(i))
		if err != nil {
			return nil, err
		}
	}
	return compute(times), nil
}

// shift computes a time from a time and a duration.
func (c call) shift(compute func(time.Time, time.Duration) time.Time) (any, error) {
	t, err := parseTime(time.RFC3339, c.text(0))
	if err != nil {
		return nil, err
	}
	d, err := time.ParseDuration(c.text(1))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s as a duration, whose largest unit is `h`", show.Quote(c.text(1)))
	}
	return timeText(compute(t, d)), nil
}

func timeNow(c call) (any, error)      { return timeText(c.host.Now.UTC()), nil }
func timeAdd(c call) (any, error)      { return c.shift(time.Time.Add) }
func timeTruncate(c call) (any, error) { return c.shift(time.Time.Truncate) }

func timeUTC(c call) (any, error) {
	return c.withTimes(func(t []time.Time) any { return timeText(t[0].UTC()) })
}

func timeDiff(c call) (any, error) {
	return c.withTimes(func(t []time.Time) any { return t[1].Sub(t[0]).String() })
}

func timeBefore(c call) (any, error) {
	return c.withTimes(func(t []time.Time) any { return t[0].Before(t[1]) })
}

func timeAfter(c call) (any, error) {
	return c.withTimes(func(t []time.Time) any { return t[0].After(t[1]) })
}

func timeBetween(c call) (any, error) {
	return c.withTimes(func(t []time.Time) any { return t[0].After(t[1]) && t[0].Before(t[2]) })
}

func timeToCron(c call) (any, error) {
	return c.withTimes(func(t []time.Time) any {
		return fmt.Sprintf("%d %d %d %d %d", t[0].Minute(), t[0].Hour(), t[0].Day(), t[0].Month(), t[0].Weekday())
	})
}

// timeSince counts up to now when its end is empty.
func timeSince(c call) (any, error) {
	layout := cmp.Or(c.text(0), time.RFC3339)
	end := c.host.Now
	start, err := parseTime(layout, c.text(1))
	if err == nil && c.text(2) != "" {
		end, err = parseTime(layout, c.text(2))
	}
	return end.Sub(start).String(), err
}

// timeParse takes any layout that is an integer, even 2006, to mean seconds since 1970.
func timeParse(c call) (any, error) {
	if _, err := strconv.ParseInt(c.text(0), 10, 64); err != nil {
		t, err := parseTime(c.text(0), c.text(1))
		return timeText(t), err
	}
	seconds, err := strconv.ParseInt(c.text(1), 10, 64)
	if err != nil {
		return nil, fmt.Errorf("takes a layout of digits to mean seconds since 1970, which %s is not", show.Quote(c.text(1)))
	}
	return timeText(time.Unix(seconds, 0).UTC()), nil
}
