// Command export prints the course as JSON, for the site.
package main

import (
	"encoding/json"
	"log"
	"os"

	"whymatch/engine/practice/course"
)

func main() {
	c, err := course.Load()
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(c)
	}
	if err != nil {
		log.Fatal(err)
	}
}
