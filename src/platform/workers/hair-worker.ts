import { expose } from 'comlink';
import { LiveHair } from '../../pipeline/simulate/live-hair';

expose(LiveHair);
