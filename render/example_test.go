package render_test

import (
	"bytes"
	"context"
	"fmt"
	"image/gif"
	"image/png"
	"log"
	"os"

	"github.com/boundless-life/life"
	"github.com/boundless-life/life/render"
)

func ExampleImage() {
	gun, _ := life.Named("gosper-gun")
	picture, err := render.Image(gun, render.Options{CellSize: 10, Theme: render.Dark})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(picture.Bounds().Size())
	// Output: (400,130)
}

func ExampleSheetImage() {
	glider, _ := life.Named("glider")
	options := render.Options{Frames: 5, Changes: true, Counts: true, Theme: render.Print, Width: 1500, Height: 500}
	sheet, err := render.SheetImage(context.Background(), glider, options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sheet.Bounds().Size())
	// Output: (1500,500)
}

func ExamplePNG() {
	acorn, _ := life.Named("acorn")
	ash, _ := acorn.Advance(5206)
	var file bytes.Buffer
	if err := render.PNG(&file, ash, render.Options{Width: 1200, Height: 630}); err != nil {
		log.Fatal(err)
	}
	header, _ := png.DecodeConfig(&file)
	fmt.Println(header.Width, header.Height)
	// Output: 1200 630
}

func ExampleSVG() {
	blinker, _ := life.Parse("3o!")
	if err := render.SVG(os.Stdout, blinker.WithName("Blinker"), render.Options{NoGrid: true}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// <svg xmlns="http://www.w3.org/2000/svg" width="224" height="160" viewBox="0 0 224 160" role="img" shape-rendering="crispEdges">
	// <title>Blinker</title>
	// <rect x="0" y="0" width="224" height="160" fill="#ffffff"/>
	// <path fill="#14213d" transform="translate(0 0) scale(32)" d="M2 2h3v1h-3z"/>
	// </svg>
}

func ExampleGIF() {
	pulsar, _ := life.Named("pulsar")
	var file bytes.Buffer
	if err := render.GIF(context.Background(), &file, pulsar, render.Options{}); err != nil {
		log.Fatal(err)
	}
	animation, _ := gif.DecodeAll(&file)
	fmt.Println(len(animation.Image), "frames")
	// Output: 3 frames
}

func ExampleOptions_Check() {
	fmt.Println(render.Options{Speed: 100}.Check())
	// Output: the speed must be from 0.01 to 50 frames a second
}
