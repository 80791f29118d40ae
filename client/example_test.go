package client_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"strings"

	"github.com/mazeq/mazeq/client"
)

// A level generator sends its levels as it makes them, and waits for the verdict.
// Some worker must be running, such as "mazeq worker".
func Example() {
	c, err := client.New(client.Config{NATSURL: os.Getenv("NATS_URL"), DatabaseURL: os.Getenv("DATABASE_URL")})
	if err != nil {
		log.Fatal(err)
	}
	defer c.Close()

	levels := func(yield func(client.Job) bool) {
		for n := range 100 {
			maze := strings.Repeat("a", n%2) + "0" + strings.Repeat(".", n) + "A1"
			if !yield(client.Job{ID: fmt.Sprint("level-", n), Maze: maze}) {
				return
			}
		}
	}
	ctx := context.Background()
	if _, err := c.Submit(ctx, "generated", levels, client.SubmitOptions{}); err != nil {
		log.Print(err)
		return
	}
	counts, err := c.Wait(ctx, "generated")
	fmt.Println(counts.Solved, "solved,", counts.Unsolvable, "unsolvable,", err)
	// Output: 50 solved, 50 unsolvable, <nil>
}
