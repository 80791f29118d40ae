package worker_test

import (
	"context"
	"log"
	"os"
	"os/signal"

	"github.com/mazeq/mazeq/worker"
)

func Example() {
	w, err := worker.New(worker.Config{NATSURL: os.Getenv("NATS_URL"), DatabaseURL: os.Getenv("DATABASE_URL")})
	if err != nil {
		log.Fatal(err)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := w.Run(ctx); err != nil {
		log.Print(err)
	}
}
