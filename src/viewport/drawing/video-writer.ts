import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from 'mediabunny';

export interface VideoWriter {
  /** Adds what the canvas now shows. */
  addFrame(): Promise<void>;
  finish(): Promise<Blob>;
  cancel(): Promise<void>;
}

/** Fur is all fine detail, so it needs more than video usually gets. */
const BITS_A_PIXEL = 0.35;

/** MP4 where the browser can encode H.264, otherwise WebM. Frames get exact times, however long they take. */
export async function createVideoWriter(canvas: OffscreenCanvas, fps: number): Promise<VideoWriter> {
  const { width, height } = canvas;
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { width, height });
  if (!codec) {
    throw new Error(
      `This browser cannot encode video at ${width} by ${height}. Try a smaller size, or a current Chrome, Edge, Firefox or Safari.`,
    );
  }
  const format = codec === 'avc' ? new Mp4OutputFormat() : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new CanvasSource(canvas, {
    codec,
    bitrate: Math.round(width * height * fps * BITS_A_PIXEL),
  });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();
  let frames = 0;
  return {
    addFrame: () => source.add(frames++ / fps, 1 / fps),
    cancel: () => output.cancel(),
    async finish() {
      await output.finalize();
      return new Blob([output.target.buffer ?? new ArrayBuffer(0)], { type: format.mimeType });
    },
  };
}
