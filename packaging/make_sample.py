"""Rebuild resources/sample: a script voiced by Piper over a drawn seascape.

Needs ffmpeg, and a virtual environment of its own with: pip install piper-tts huggingface_hub pillow
"""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from piper import PiperVoice, SynthesisConfig
from seascape import HEIGHT, WIDTH, Seascape

FOLDER = Path(__file__).resolve().parent.parent / "resources" / "sample"
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
FPS = 25
LEAD_IN = 0.8

# Each sentence with its length (under 1 is faster than the voice's own pace) and the pause after it.
SCRIPT = [
    ("Every evening, just after sunset, the lamp at Gannet Point begins to turn.", 1.0, 0.8),
    ("For ninety years, um, somebody had to climb the stairs and light it by hand.", 0.95, 0.6),
    ("And, you know, it was actually a really hard job, especially in the middle of winter.", 0.72, 0.1),
    ("I mean, the keepers basically carried all of the oil up there themselves, twice a night.", 0.72, 0.1),
    ("So, uh, they did not get very much sleep at all, to be honest.", 0.75, 0.9),
    ("Today the lamp runs on sunlight, and the tower stands empty.", 1.0, 0.7),
    ("But the fishing boats still look for it.", 1.0, 0.5),
    ("When they see the light, they know that they are nearly home.", 1.0, 1.6),
]


def speak() -> tuple[NDArray[np.int16], int]:
    """The samples and their rate."""
    model, config = (hf_hub_download("rhasspy/piper-voices", name) for name in (VOICE, f"{VOICE}.json"))
    voice = PiperVoice.load(model, config)
    rate = voice.config.sample_rate
    parts = [np.zeros(int(LEAD_IN * rate), np.int16)]
    for sentence, length, pause in SCRIPT:
        manner = SynthesisConfig(length_scale=length, volume=0.8)
        parts += [chunk.audio_int16_array for chunk in voice.synthesize(sentence, manner)]
        parts.append(np.zeros(int(pause * rate), np.int16))
    return np.concatenate(parts), rate


def main() -> None:
    samples, rate = speak()
    seconds = len(samples) / rate
    scene = Seascape(seconds)
    with tempfile.TemporaryDirectory() as folder:
        speech = Path(folder) / "speech.raw"
        samples.astype("<i2").tofile(speech)
        command = [
            *f"ffmpeg -v error -y -f rawvideo -pix_fmt rgb24 -s {WIDTH}x{HEIGHT} -r {FPS} -i pipe:".split(),
            *[*f"-f s16le -ar {rate} -ac 1 -i".split(), str(speech)],
            *f"-c:v libx264 -crf 22 -maxrate 360k -bufsize 1500k -g {2 * FPS} -aq-mode 3".split(),
            *["-vf", "scale=out_color_matrix=bt709", "-colorspace", "bt709", "-pix_fmt", "yuv420p"],
            *["-c:a", "aac", "-b:a", "48k", "-movflags", "+faststart", str(FOLDER / "sample.mp4")],
        ]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
            assert encoder.stdin
            for frame in range(round(seconds * FPS)):
                encoder.stdin.write(scene.frame(frame / FPS))
    (FOLDER / "sample.txt").write_text("".join(f"{sentence}\n" for sentence, _, _ in SCRIPT), "utf-8")
    raise SystemExit(encoder.returncode)


if __name__ == "__main__":
    main()
