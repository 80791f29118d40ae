// Game solves a maze itself, and then has an embedded worker solve a queued one.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"

	"github.com/mazeq/mazeq/solver"
	"github.com/mazeq/mazeq/store"
	"github.com/mazeq/mazeq/worker"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	ctx, stop := context.WithTimeout(context.Background(), time.Minute)
	s := must(solver.New(must(solver.Preset("classic"))))
	fmt.Println("solver:", must(s.Solve(ctx, "a0A1", solver.Options{})).Route)

	db := must(store.Open(os.Getenv("DATABASE_URL")))
	defer db.Close()
	go func() {
		for range time.Tick(10 * time.Millisecond) {
			for result, err := range db.Results(ctx, store.Filter{Batch: "b", Status: store.Solved}) {
				fmt.Println("worker:", must(result, err).Route)
				stop()
				return
			}
		}
	}()
	w := must(worker.New(worker.Config{NATSURL: os.Getenv("NATS_URL"), DatabaseURL: os.Getenv("DATABASE_URL")}))
	if err := w.Run(ctx); err != nil {
		log.Fatal(err)
	}
}
