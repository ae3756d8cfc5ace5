package yield

import (
	"context"
	"errors"
	"testing"
	"time"
)

func TestDerivedContextsYieldBeforeTheyAnswer(t *testing.T) {
	var whileWaiting func()
	root, cancel := WithCancel(With(t.Context(), func() { whileWaiting() }))
	defer cancel()
	ctx, stop := WithTimeout(root, time.Hour)
	defer stop()
	whileWaiting = cancel
	if err := ctx.Err(); !errors.Is(err, context.Canceled) {
		t.Errorf("after a cancellation during the yield, Err is %v", err)
	}
}
