! IMAGES: 3
! A histogram of dice in the old style: labels, data, a saved seed and an external function.
      PROGRAM DICE
      INTEGER HIST(2:12), ROLL
      INTEGER*2 RAREST
      REAL MEAN
      DATA HIST /11*0/
      DO 10 I = 1, 3000
        K = ROLL() + ROLL()
        HIST(K) = HIST(K) + 1
   10 CONTINUE
      RAREST = INT(HIST(2), 2)
      CALL CO_MIN(RAREST)
      CALL CO_SUM(HIST, STAT=ISTAT)
      IF (THIS_IMAGE() .NE. 1) GO TO 30
      MEAN = 0.
      DO 20 K = 2, 12
   20 MEAN = MEAN + K * HIST(K) / (3000. * NUM_IMAGES())
      WRITE (6, 100) HIST, MEAN, RAREST, ISTAT
  100 FORMAT (11I6 / ' MEAN', F8.4, 2I5)
   30 SYNC ALL
      END

      INTEGER FUNCTION ROLL()
      INTEGER*8 SEED
      SAVE SEED
      DATA SEED /0/
      IF (SEED .EQ. 0) SEED = 7919 * THIS_IMAGE()
      SEED = MOD(SEED * 48271, 2147483647_8)
      ROLL = INT(MOD(SEED / 16, 6_8)) + 1
      END
