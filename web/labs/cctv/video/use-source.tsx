import { Video as Camera, FolderOpen, VideoOff } from 'lucide-preact';
import { useRef, useState } from 'preact/hooks';
import { Button } from '../../../controls/index.js';
import { useTask } from '../../../engine/use-task.js';
import { texts } from '../../../texts/cctv.js';
import { type Footage, fileFootage, webcamFootage } from './footage.js';
import { openVideo, settings, videoFile } from './state.js';

const t = texts.video;

/** The footage of the chosen source, once it is open, and the button that opens it. */
export function useSource(example: () => Promise<Footage>) {
  const [source, file] = [settings.source.value, videoFile.value];
  const [isWebcamOn, setWebcamOn] = useState(false);
  // The camera never comes on by itself, not even on coming back to it.
  if (isWebcamOn && source !== 'webcam') setWebcamOn(false);
  const picker = useRef<HTMLInputElement>(null);
  const opening = useTask(
    async ({ signal }) => {
      if (source === 'example') return example();
      if (source === 'file') return file && fileFootage(file, signal);
      return isWebcamOn ? webcamFootage(signal) : undefined;
    },
    [source, isWebcamOn, file?.name, file?.size, file?.lastModified],
  );
  const footage = opening.status === 'done' ? opening.value : undefined;
  const kind = footage ? 'plain' : 'primary';
  const opener = {
    example: null,
    file: (
      <>
        <Button label={t.openVideo} icon={FolderOpen} kind={kind} onClick={() => picker.current?.click()} />
        <input
          ref={picker}
          type="file"
          accept="video/*"
          hidden
          onChange={({ currentTarget: { files } }) => files?.[0] && openVideo(files[0])}
        />
      </>
    ),
    webcam: footage ? (
      <Button label={t.webcamOff} icon={VideoOff} onClick={() => setWebcamOn(false)} />
    ) : (
      <Button
        label={t.webcamOn}
        icon={Camera}
        kind={kind}
        onClick={isWebcamOn ? opening.restart : () => setWebcamOn(true)}
      />
    ),
  }[source];
  return { opening, footage, opener };
}
