{-# LANGUAGE Haskell2010, ExtendedDefaultRules, FlexibleInstances, ScopedTypeVariables, TypeFamilies #-}
-- Calls a Haskell answer. The protocol is described in execution/driver_session.py and execution/compiled_runner.py.
-- The entry point's type determines how arguments are decoded. `default` resolves any ambiguous type variable.
module Main (main) where

import Prelude
import Answer (golfcheck_chosen)
import Control.Exception
import Control.Monad (forM_)
import Data.Char (isAlphaNum)
import Data.List (intercalate)
import GHC.IO.Handle (hDuplicate, hDuplicateTo)
import GHC.IO.Handle.FD (fdToHandle)
import Numeric (readHex)
import System.CPUTime (getCPUTime)
import System.Environment (getArgs, lookupEnv)
import System.IO

default (Value, [], Integer, Double)

data Value = Null | Boolean Bool | IntegerValue Integer | Real Double | Character Char | Text String | List [Value]
  deriving (Eq, Ord)

instance Show Value where
  show (IntegerValue n) = show n
  show (Real x) = show x
  show (Boolean b) = show b
  show (Character c) = show c
  show (Text s) = show s
  show (List items) = show items
  show Null = "()"

instance Enum Value where
  toEnum = Character . toEnum
  fromEnum (IntegerValue n) = fromEnum n
  fromEnum other = fromEnum (fromValue other :: Char)
  succ value = toEnumLike value (fromEnum value + 1)
  pred value = toEnumLike value (fromEnum value - 1)
  enumFrom value = map (toEnumLike value) [fromEnum value ..]
  enumFromTo low high = map (toEnumLike low) [fromEnum low .. fromEnum high]

toEnumLike :: Value -> Int -> Value
toEnumLike (IntegerValue _) = IntegerValue . toInteger
toEnumLike _ = toEnum

-- A type variable has a default only if a class such as Show applies to it.
instance Show (a -> b) where show _ = "a function"
instance Show (IO a) where show _ = "an action"

class Show a => Convertible a where
  fromValue :: Value -> a
  fromValue = raiseTypeError
  toValue :: a -> Value
  toValue _ = errorWithoutStackTrace "called with too few arguments"
  apply :: a -> [Value] -> IO Value
  apply result [] = return (toValue result)
  apply _ _ = errorWithoutStackTrace "called with too many arguments"
  listToValue :: [a] -> Value
  listToValue = List . map toValue

raiseTypeError :: Value -> a
raiseTypeError value = errorWithoutStackTrace ("the parameter's type does not accept " ++ take 60 (show value))

decodeInteger :: Num a => Value -> a
decodeInteger (IntegerValue n) = fromInteger n
decodeInteger other = raiseTypeError other

decodeReal :: RealFloat a => Value -> a
decodeReal (Real x) = realToFrac x
decodeReal other = decodeInteger other

instance Convertible Value where
  fromValue = id
  toValue = id
  listToValue characters@(Character _ : _) = Text (map fromValue characters)
  listToValue items = List items
instance Convertible Integer where { fromValue = decodeInteger; toValue = IntegerValue }
instance Convertible Int where { fromValue = decodeInteger; toValue = IntegerValue . toInteger }
instance Convertible Double where { fromValue = decodeReal; toValue = Real }
instance Convertible Float where { fromValue = decodeReal; toValue = Real . realToFrac }
instance Convertible () where toValue _ = Null
instance Convertible Ordering where toValue = Text . show
instance Convertible Bool where
  fromValue (Boolean b) = b
  fromValue other = raiseTypeError other
  toValue = Boolean
instance Convertible Char where
  fromValue (Character c) = c
  fromValue (Text [c]) = c
  fromValue other = raiseTypeError other
  toValue = Character
  listToValue = Text
-- An ambiguous container type defaults to a list.
instance (t ~ [], Show a, Convertible a) => Convertible (t a) where
  fromValue (List items) = map fromValue items
  fromValue (Text characters) = map (fromValue . Character) characters
  fromValue other = raiseTypeError other
  toValue = listToValue
instance {-# INCOHERENT #-} (Show a, Convertible a) => Convertible (Maybe a) where
  fromValue Null = Nothing
  fromValue other = Just (fromValue other)
  toValue = maybe Null toValue
instance {-# INCOHERENT #-} (Show a, Show b, Convertible a, Convertible b) => Convertible (a, b) where
  fromValue (List [a, b]) = (fromValue a, fromValue b)
  fromValue other = raiseTypeError other
  toValue (a, b) = List [toValue a, toValue b]
instance {-# INCOHERENT #-} (Show a, Show b, Show c, Convertible a, Convertible b, Convertible c) =>
  Convertible (a, b, c) where
  fromValue (List [a, b, c]) = (fromValue a, fromValue b, fromValue c)
  fromValue other = raiseTypeError other
  toValue (a, b, c) = List [toValue a, toValue b, toValue c]
instance {-# INCOHERENT #-} (Show a, Convertible a) => Convertible (IO a) where
  apply action arguments = action >>= \result -> apply result arguments
instance {-# INCOHERENT #-} (Show a, Show b, Convertible a, Convertible b) => Convertible (a -> b) where
  apply function (first : rest) = apply (function (fromValue first)) rest
  apply function [] = return $! toValue function

-- Parse one value, and return it with the remaining text.
parseValue :: String -> (Value, String)
parseValue ('[' : ']' : rest) = (List [], rest)
parseValue ('[' : rest) = parseItems [] rest
  where parseItems items text = case parseValue text of
          (item, ',' : remainder) -> parseItems (item : items) remainder
          (item, _ : remainder) -> (List (reverse (item : items)), remainder)
parseValue ('{' : _) = errorWithoutStackTrace "a mapping cannot be passed"
parseValue ('"' : rest) = let (contents, _ : remainder) = break (== '"') rest in (Text (unescape contents), remainder)
parseValue text = let (token, rest) = span (\c -> isAlphaNum c || c `elem` "+-.") text in (parseScalar token, rest)

unescape :: String -> String
unescape ('\\' : _ : _ : rest) = let [(code, _ : remainder)] = readHex rest in toEnum code : unescape remainder
unescape (c : rest) = c : unescape rest
unescape [] = []

parseScalar :: String -> Value
parseScalar "null" = Null
parseScalar "true" = Boolean True
parseScalar "false" = Boolean False
parseScalar token | any (`elem` ".eNI") token = Real (read token)
                 | otherwise = IntegerValue (read token)

encodeJson :: Value -> String
encodeJson Null = "null"
encodeJson (Boolean b) = if b then "true" else "false"
encodeJson (Character c) = encodeJson (Text [c])
encodeJson (Text characters) = '"' : concatMap escapeChar characters ++ "\""
  where escapeChar c | c == '"' || c == '\\' = ['\\', c]
                     | c >= '\xD800' && c <= '\xDFFF' = "\xFFFD"
                     | otherwise = [c]
encodeJson (List items) = '[' : intercalate "," (map encodeJson items) ++ "]"
encodeJson number = show number

convertResult :: String -> Value -> IO Value
convertResult "truth" value@(Boolean _) = return value
convertResult "truth" value = errorWithoutStackTrace ("expected a Bool, got " ++ take 60 (show value))
convertResult "flags" value = return value
convertResult "value" value = return value
convertResult "stream" value =
  forM_ (fromValue value) (\item -> putStrLn (encodeJson item) >> hFlush stdout) >> return Null
convertResult _ _ = return Null

describeException :: SomeException -> Value
describeException exception = List [Text cause, Text (take 300 (takeWhile (/= '\n') (show exception)))]
  where cause = if fromException exception == Just StackOverflow then "stack" else "raised"

main :: IO ()
main = do
  [delimiter, requestFd, responseFd] <- getArgs
  requests <- fdToHandle (read requestFd)
  responses <- fdToHandle (read responseFd)
  hSetEncoding responses utf8
  stdinCopy <- lookupEnv "GOLFCHECK_RESET_STDIN" >>= mapM (const (hDuplicate stdin))
  let sendRecord terminator value = do
        let text = encodeJson value
        _ <- evaluate (foldr seq () text)
        hFlush stdout
        hPutStr responses (delimiter ++ text ++ terminator) >> hFlush responses
      handleRequest line = do
        let (List (_ : _ : Text resultMode : _ : List calls : _), _) = parseValue line
        forM_ calls $ \(List arguments) -> do
          forM_ stdinCopy (`hDuplicateTo` stdin)
          apply golfcheck_chosen arguments >>= convertResult resultMode >>= sendRecord delimiter
        return Null
  text <- hGetContents requests
  forM_ (lines text) $ \line -> do
    startTime <- getCPUTime
    outcome <- handleRequest line `catch` (return . describeException)
    endTime <- getCPUTime
    sendRecord (reverse delimiter) (List [Real (fromInteger (endTime - startTime) / 1e12), outcome])
